include "unriddle_natives.mzn";

predicate fzn_inverse(array[int] of var int: forward, array[int] of var int: backward) =
  if length(forward) = 0 \/ length(backward) = 0 then length(forward) = length(backward)
  else
    forall(item in forward)(item in index_set(backward)) /\
    forall(item in backward)(item in index_set(forward)) /\
    unriddle_inverse(forward, min(index_set(forward)), backward, min(index_set(backward)))
  endif;
