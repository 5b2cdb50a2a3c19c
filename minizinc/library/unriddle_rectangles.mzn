% One of two rectangles ends, along some axis, where the other begins or before.
predicate unriddle_apart(
  array[int] of var int: x,
  array[int] of var int: y,
  array[int] of var int: dx,
  array[int] of var int: dy,
  int: one,
  int: other
) =
  exists(first, second in [one, other] where first != second)(
    x[first] + dx[first] <= x[second] \/ y[first] + dy[first] <= y[second]
  );
