include "natives.mzn";

predicate fzn_global_cardinality(array[int] of var int: items, array[int] of int: values, array[int] of var int: counts) =
  native_gecode_global_cardinality(items, values, counts);
