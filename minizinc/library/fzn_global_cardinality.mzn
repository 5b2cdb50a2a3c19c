% Where every item must have one of the values counted, the counts add up to exactly the number of items.
predicate fzn_global_cardinality(array[int] of var int: xs, array[int] of int: cover, array[int] of var int: counts) =
  let {
    set of int: values = array2set(cover);
    int: surely = count(x in xs)(has_bounds(x) /\ dom(x) subset values);
  } in
    forall(i in index_set(cover))(counts[i] = count(x in xs)(x = cover[i])) /\
    if card(values) < length(cover) then true
    elseif surely = length(xs) then sum(counts) = length(xs)
    else sum(counts) <= length(xs) /\ sum(counts) >= surely
    endif;
