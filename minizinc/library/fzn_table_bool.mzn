include "unriddle_natives.mzn";

predicate fzn_table_bool(array[int] of var bool: items, array[int, int] of bool: rows) =
  if length(items) = 0 then true
  else unriddle_table([bool2int(item) | item in items], [bool2int(cell) | cell in array1d(rows)])
  endif;
