include "natives.mzn";

% With fixed durations and a capacity of 1, Gecode posts its unary resource.
predicate fzn_disjunctive_strict(array[int] of var int: starts, array[int] of var int: durations) =
  native_cumulatives(starts, durations, [1 | task in index_set(starts)], 1);
