include "unriddle_natives.mzn";

% A table for each position, of the state, the symbol, the next state and the cost of that move.
predicate fzn_cost_regular(
  array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F,
  array[int, int] of int: c, var int: total
) =
  let {
    array[int] of var int: word = array1d(xs);
    array[int] of int: cells = [
      [state, symbol, d[state, symbol], c[state, symbol]][column]
      | state in 1..Q, symbol in 1..S where d[state, symbol] in 1..Q, column in 1..4
    ];
    array[0..length(word)] of var 1..Q: states;
    array[1..length(word)] of var min(c)..max(c): costs;
  } in
    states[0] = q0 /\
    states[length(word)] in F /\
    total = sum(costs) /\
    forall(step in index_set(word))(unriddle_table([states[step - 1], word[step], states[step], costs[step]], cells));
