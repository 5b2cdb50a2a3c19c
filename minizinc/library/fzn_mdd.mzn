include "unriddle_natives.mzn";

% A decision diagram is an automaton whose states are its nodes. It leads from node 1 to node 0.
predicate fzn_mdd(
  array[int] of var int: xs, int: N, array[int] of int: level,
  int: E, array[int] of int: from, array[int] of set of int: label, array[int] of int: to
) = unriddle_automaton(xs, [[from[e], value, to[e]][column] | e in 1..E, value in label[e], column in 1..3], 1, [0]);
