include "fzn_arg_max_int.mzn";

predicate fzn_minimum_arg_int(array[int] of var int: xs, var int: chosen) =
  fzn_maximum_arg_int(array1d(index_set(xs), [-x | x in xs]), chosen);
