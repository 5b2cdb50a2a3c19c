include "unriddle_natives.mzn";
include "unriddle_optional.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  unriddle_optional_no_overlap([unriddle_value(time) | time in start], duration, [occurs(time) | time in start]);
