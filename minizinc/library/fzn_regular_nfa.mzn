include "unriddle_automata.mzn";

predicate fzn_regular_nfa(
  array[int] of var int: xs, int: Q, int: S, array[int, int] of set of int: d, int: q0, set of int: F
) = unriddle_automaton(xs, unriddle_moves(d), q0, set2array(F));
