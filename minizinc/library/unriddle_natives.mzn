% The constraints that the executable knows under names of its own. FlatZinc arrays begin at 1, so where indices are
% also values, the first index is passed too.

% The items equal one row. The rows stand one after another in `cells`.
predicate unriddle_table(array[int] of var int: items, array[int] of int: cells);
predicate unriddle_table_reif(array[int] of var int: items, array[int] of int: cells, var bool: holds);

% Following `next` leads through every index in one tour.
predicate unriddle_circuit(array[int] of var int: next, int: first);
predicate unriddle_circuit_reif(array[int] of var int: next, int: first, var bool: holds);

% No two tasks share a moment. A task without duration has none.
predicate unriddle_no_overlap(array[int] of var int: starts, array[int] of var int: durations);

% Only the tasks that are present take part.
predicate unriddle_optional_no_overlap(
  array[int] of var int: starts,
  array[int] of var int: durations,
  array[int] of var bool: present
);
predicate unriddle_optional_cumulative(
  array[int] of var int: starts,
  array[int] of var int: durations,
  array[int] of var int: demands,
  var int: capacity,
  array[int] of var bool: present
);

% No two rectangles share a cell. One without width or height has none.
predicate unriddle_no_overlap_2d(
  array[int] of var int: xs,
  array[int] of var int: ys,
  array[int] of var int: widths,
  array[int] of var int: heights
);

% forward[i] = j exactly when backward[j] = i.
predicate unriddle_inverse(
  array[int] of var int: forward,
  int: first_forward,
  array[int] of var int: backward,
  int: first_backward
);
