include "unriddle_natives.mzn";

predicate fzn_disjunctive(array[int] of var int: starts, array[int] of var int: durations) =
  forall(duration in durations)(duration >= 0) /\ unriddle_no_overlap(starts, durations);
