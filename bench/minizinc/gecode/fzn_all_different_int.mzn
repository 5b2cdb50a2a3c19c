% Gecode's own propagator, in place of a disequality for each pair. MiniZinc already uses the propagator's name, so it
% is declared with a prefix, which the benchmark removes from the compiled model.
predicate native_all_different_int(array[int] of var int: items);

predicate fzn_all_different_int(array[int] of var int: items) = native_all_different_int(items);
