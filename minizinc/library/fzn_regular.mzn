include "unriddle_natives.mzn";

% A table of the allowed moves links each symbol to the states before and after it.
predicate fzn_regular(
  array[int] of var int: word,
  int: state_count,
  int: symbol_count,
  array[int, int] of int: moves,
  int: initial,
  set of int: accepting
) =
  let {
    array[int] of var int: symbols = array1d(word);
    array[0..length(word)] of var 1..state_count: states;
    array[int] of int: cells = [
      [state, symbol, moves[state, symbol]][column]
      | state in 1..state_count, symbol in 1..symbol_count where moves[state, symbol] > 0, column in 1..3
    ];
  } in
    states[0] = initial /\
    states[length(word)] in accepting /\
    forall(step in 1..length(word))(unriddle_table([states[step - 1], symbols[step], states[step]], cells));
