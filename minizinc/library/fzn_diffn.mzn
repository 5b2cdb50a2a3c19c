include "unriddle_natives.mzn";
include "unriddle_rectangles.mzn";

% Here even a rectangle without area may not lie across another.
predicate fzn_diffn(
  array[int] of var int: x,
  array[int] of var int: y,
  array[int] of var int: dx,
  array[int] of var int: dy
) =
  unriddle_no_overlap_2d(x, y, dx, dy) /\
  forall(i, j in index_set(x) where i < j /\ min([lb(dx[i]), lb(dy[i]), lb(dx[j]), lb(dy[j])]) <= 0)(
    unriddle_apart(x, y, dx, dy, i, j)
  );
