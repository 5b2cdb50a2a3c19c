include "unriddle_natives.mzn";

predicate fzn_table_bool_reif(array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b) =
  if length(xs) = 0 then b
  else unriddle_table_reif([bool2int(item) | item in xs], [bool2int(cell) | cell in array1d(tuples)], b)
  endif;
