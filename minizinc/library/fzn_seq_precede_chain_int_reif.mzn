% No item is more than one above the greatest before it, or above 0.
predicate fzn_seq_precede_chain_int_reif(array[int] of var int: xs, var bool: b) =
  let {
    array[int] of var int: items = array1d(xs);
    array[0..length(xs)] of var 0..max([0] ++ [ub(x) | x in xs]): greatest;
  } in
    greatest[0] = 0 /\
    forall(i in index_set(items))(greatest[i] = max(greatest[i - 1], items[i])) /\
    b = forall(i in index_set(items))(items[i] <= greatest[i - 1] + 1);
