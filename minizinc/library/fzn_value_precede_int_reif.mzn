predicate fzn_value_precede_int_reif(int: first, int: second, array[int] of var int: xs, var bool: b) =
  let {
    array[int] of var int: items = array1d(xs);
    array[0..length(xs)] of var bool: is_seen;
  } in
    not is_seen[0] /\
    forall(i in index_set(items))(is_seen[i] = (is_seen[i - 1] \/ items[i] = first)) /\
    b = forall(i in index_set(items))(items[i] = second -> is_seen[i - 1]);
