include "fzn_disjunctive.mzn";

% Here even a task without duration may not begin strictly inside another.
predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  fzn_disjunctive(start, duration) /\
  forall(brief, other in index_set(start) where brief != other /\ lb(duration[brief]) <= 0)(
    start[brief] <= start[other] \/ start[brief] >= start[other] + duration[other]
  );
