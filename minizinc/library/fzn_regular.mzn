include "unriddle_automata.mzn";

predicate fzn_regular(
  array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F
) = unriddle_accepts(xs, Q, 1..S, d, q0, F);
