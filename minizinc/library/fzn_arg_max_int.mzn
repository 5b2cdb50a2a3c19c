% The item chosen is the greatest, and no earlier one is as great.
predicate fzn_maximum_arg_int(array[int] of var int: xs, var int: chosen) =
  let {
    var int: greatest = max(xs);
  } in
    chosen in index_set(xs) /\
    forall(i in index_set(xs))(
      let { var bool: is_greatest = xs[i] >= greatest } in (chosen = i -> is_greatest) /\ (is_greatest -> chosen <= i)
    );
