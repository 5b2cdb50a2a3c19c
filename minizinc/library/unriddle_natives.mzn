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

% The places that do not follow themselves make one tour, or there are none.
predicate unriddle_subcircuit(array[int] of var int: next, int: first);
predicate unriddle_subcircuit_reif(array[int] of var int: next, int: first, var bool: holds);

% Each of two equally long arrays is the inverse permutation of the other.
predicate unriddle_inverse_pair(array[int] of var int: f, int: first_f, array[int] of var int: g, int: first_g);

% No value but one is repeated.
predicate unriddle_all_different_except(array[int] of var int: items, int: value);

% The items have this many different values.
predicate unriddle_distinct_count(array[int] of var int: items, var int: count);

% Some path of moves reads the word, from `start` to an accepting state. Moves are rows of state, symbol and next state.
predicate unriddle_automaton(array[int] of var int: word, array[int] of int: cells, int: start, array[int] of int: accepting);
predicate unriddle_automaton_reif(
  array[int] of var int: word, array[int] of int: cells, int: start, array[int] of int: accepting, var bool: holds
);

% The chosen nodes form one piece, or there are none. `ends` has two indices, from 1, for each edge.
predicate unriddle_connected(array[int] of var bool: chosen, array[int] of int: ends);
predicate unriddle_connected_reif(array[int] of var bool: chosen, array[int] of int: ends, var bool: holds);
