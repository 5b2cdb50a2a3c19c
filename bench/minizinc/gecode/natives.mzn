% Gecode's own propagators, in place of decompositions. MiniZinc already uses some of their names, so each is declared with
% a prefix, which the benchmark removes from the compiled model.
predicate native_all_different_int(array[int] of var int: items);
predicate native_cumulatives(array[int] of var int: starts, array[int] of var int: durations,
                             array[int] of var int: demands, var int: capacity);
predicate native_gecode_circuit(int: first, array[int] of var int: next);
predicate native_gecode_global_cardinality(array[int] of var int: items, array[int] of int: values,
                                           array[int] of var int: counts);
predicate native_gecode_nooverlap(array[int] of var int: xs, array[int] of var int: widths,
                                  array[int] of var int: ys, array[int] of var int: heights);
predicate native_gecode_regular(array[int] of var int: word, int: states, int: letters, array[int] of int: moves,
                                int: start, set of int: accepting);
predicate native_gecode_table_int(array[int] of var int: items, array[int] of int: cells);
predicate native_inverse_offsets(array[int] of var int: one, int: first_of_other,
                                 array[int] of var int: other, int: first_of_one);
