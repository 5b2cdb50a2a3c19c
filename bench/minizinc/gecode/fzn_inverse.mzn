include "natives.mzn";

predicate fzn_inverse(array[int] of var int: one, array[int] of var int: other) =
  native_inverse_offsets(one, min(index_set(other)), other, min(index_set(one)));
