include "fzn_disjunctive.mzn";

% Here even a task without duration may not begin strictly inside another.
predicate fzn_disjunctive_strict(array[int] of var int: starts, array[int] of var int: durations) =
  fzn_disjunctive(starts, durations) /\
  forall(brief, other in index_set(starts) where brief != other /\ lb(durations[brief]) <= 0)(
    starts[brief] <= starts[other] \/ starts[brief] >= starts[other] + durations[other]
  );
