include "unriddle_natives.mzn";
include "unriddle_rectangles.mzn";

% A rectangle with a negative size is kept apart from the others as the standard library does.
predicate fzn_diffn_nonstrict(
  array[int] of var int: x,
  array[int] of var int: y,
  array[int] of var int: dx,
  array[int] of var int: dy
) =
  unriddle_no_overlap_2d(x, y, dx, dy) /\
  forall(i, j in index_set(x) where i < j /\ min([lb(dx[i]), lb(dy[i]), lb(dx[j]), lb(dy[j])]) < 0)(
    dx[i] = 0 \/ dy[i] = 0 \/ dx[j] = 0 \/ dy[j] = 0 \/ unriddle_apart(x, y, dx, dy, i, j)
  );
