% In a permutation, the walk from the least place that is visited must reach every other such place. The walk is a
% function of `xs`, as it must be where the constraint may be false; values out of range are clamped for its sake.
predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b
  else
    let {
      set of int: places = index_set(xs);
      array[places] of var places: next = array1d(places, [max(min(places), min(max(places), x)) | x in xs]);
      array[1..card(places)] of var places: walk;
    } in
      walk[1] = min(place in places)(if next[place] != place then place else max(places) endif) /\
      forall(step in 2..card(places))(walk[step] = next[walk[step - 1]]) /\
      b = (
        forall(x in xs)(x in places) /\
        forall(place, other in places where place < other)(xs[place] != xs[other]) /\
        forall(place in places)(xs[place] = place \/ exists(stop in walk)(stop = place))
      )
  endif;
