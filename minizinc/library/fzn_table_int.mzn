include "unriddle_natives.mzn";

predicate fzn_table_int(array[int] of var int: items, array[int, int] of int: rows) =
  if length(items) = 0 then true else unriddle_table(items, array1d(rows)) endif;
