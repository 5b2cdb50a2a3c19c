% Gecode's own propagator, in place of a disjunction for each pair. With fixed durations and a capacity of 1, it posts
% its unary resource. The prefix is removed from the compiled model.
predicate native_cumulatives(array[int] of var int: starts, array[int] of var int: durations,
                             array[int] of var int: demands, var int: capacity);

predicate fzn_disjunctive_strict(array[int] of var int: starts, array[int] of var int: durations) =
  native_cumulatives(starts, durations, [1 | task in index_set(starts)], 1);
