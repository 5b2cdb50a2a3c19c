include "unriddle_natives.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(f) != length(invf) then length(f) = length(invf)
  else
    forall(item in f)(item in index_set(invf)) /\
    forall(item in invf)(item in index_set(f)) /\
    unriddle_inverse_pair(f, min(index_set(f)), invf, min(index_set(invf)))
  endif;
