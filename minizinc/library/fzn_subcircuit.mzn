include "unriddle_natives.mzn";
include "fzn_all_different_int.mzn";

% Every arc, but the one into the least place visited, must lie on one tour through all places. A single loop, so cut
% open, can always be extended to such a tour; a second loop would stay closed, and cannot lie on it.
predicate fzn_subcircuit(array[int] of var int: xs) =
  let {
    set of int: places = index_set(xs);
  } in
    forall(place in places)(xs[place] in places) /\
    fzn_all_different_int(xs) /\
    % Two loops take four places.
    if card(places) < 4 then true
    else
      let {
        array[places] of var places: tour;
        array[places] of var bool: follows_a_visit;
      } in
        unriddle_circuit(tour, min(places)) /\
        not follows_a_visit[min(places)] /\
        forall(place in places where place < max(places))(
          follows_a_visit[place + 1] = (follows_a_visit[place] \/ xs[place] != place)
        ) /\
        forall(place in places, target in dom(xs[place]) intersect places where target != place)(
          xs[place] != target \/ not follows_a_visit[target] \/ tour[place] = target
        )
    endif;
