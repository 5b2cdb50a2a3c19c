include "natives.mzn";

predicate fzn_regular(array[int] of var int: word, int: states, int: letters, array[int, int] of int: moves,
                      int: start, set of int: accepting) =
  native_gecode_regular(word, states, letters, array1d(moves), start, accepting);
