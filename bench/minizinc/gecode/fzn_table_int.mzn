include "natives.mzn";

predicate fzn_table_int(array[int] of var int: items, array[int, int] of int: rows) =
  native_gecode_table_int(items, array1d(rows));
