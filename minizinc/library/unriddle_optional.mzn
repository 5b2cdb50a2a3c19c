% The value of an optional number if it occurs, and else any. `deopt` refuses one that is known to be absent.
function var int: unriddle_value(var opt int: number) =
  if is_fixed(occurs(number)) /\ not fix(occurs(number)) then 0 else deopt(number) endif;
