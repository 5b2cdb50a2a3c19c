include "unriddle_natives.mzn";
include "unriddle_optional.mzn";

predicate fzn_cumulative_opt(
  array[int] of var opt int: start,
  array[int] of var int: duration,
  array[int] of var int: resource,
  var int: capacity
) =
  unriddle_optional_cumulative(
    [unriddle_value(time) | time in start], duration, resource, capacity, [occurs(time) | time in start]
  );
