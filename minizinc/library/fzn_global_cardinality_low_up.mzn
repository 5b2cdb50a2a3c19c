include "fzn_global_cardinality.mzn";

predicate fzn_global_cardinality_low_up(
  array[int] of var int: xs, array[int] of int: cover, array[int] of int: least, array[int] of int: most
) =
  let {
    array[index_set(cover)] of var 0..length(xs): counts;
  } in
    forall(i in index_set(cover))(counts[i] in least[i]..most[i]) /\ fzn_global_cardinality(xs, cover, counts);
