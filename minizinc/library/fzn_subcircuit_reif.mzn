include "unriddle_natives.mzn";

predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else unriddle_subcircuit_reif(xs, min(index_set(xs)), b) endif;
