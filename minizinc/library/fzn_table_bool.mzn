include "unriddle_natives.mzn";

predicate fzn_table_bool(array[int] of var bool: xs, array[int, int] of bool: tuples) =
  if length(xs) = 0 then true
  else unriddle_table([bool2int(item) | item in xs], [bool2int(cell) | cell in array1d(tuples)])
  endif;
