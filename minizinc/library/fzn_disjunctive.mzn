include "unriddle_natives.mzn";

predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) =
  forall(span in duration)(span >= 0) /\ unriddle_no_overlap(start, duration);
