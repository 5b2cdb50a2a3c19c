include "unriddle_automata.mzn";

predicate fzn_regular_set(
  array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F
) = unriddle_accepts(xs, Q, S, d, q0, F);

% The standard library still declares this older name, which must then have a body.
predicate fzn_regular(
  array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F
) = fzn_regular_set(xs, Q, S, d, q0, F);
