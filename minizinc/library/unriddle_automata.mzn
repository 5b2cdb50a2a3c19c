% Finite automata, as a table of moves that links each symbol to the states before and after it. The alphabet is a
% range. `moves` has a row for each state from 1 and a column for each symbol; 0 in it means that there is no move.
include "unriddle_natives.mzn";

% The moves as rows of state, symbol and next state, one after another.
function array[int] of int: unriddle_moves(set of int: states, set of int: alphabet, array[int] of int: targets) =
  let {
    array[int, int] of int: target = array2d(states, alphabet, targets);
  } in [
    [state, symbol, target[state, symbol]][column]
    | state in states, symbol in alphabet where target[state, symbol] in states, column in 1..3
  ];

% `states`, indexed from 0, are those that `word` leads through.
predicate unriddle_run(array[int] of var int: word, array[int] of int: cells, array[int] of var int: states) =
  forall(step in index_set(word))(unriddle_table([states[step - 1], word[step], states[step]], cells));

predicate unriddle_accepts(
  array[int] of var int: word,
  int: state_count,
  set of int: alphabet,
  array[int, int] of int: moves,
  int: initial,
  set of int: accepting
) =
  unriddle_automaton(word, unriddle_moves(1..state_count, alphabet, array1d(moves)), initial, set2array(accepting));

% Here every word must have a run, accepted or not. So 0 becomes a state that is never left, and the alphabet gains a
% symbol at each end that leads there, and stands for all the values beyond it.
predicate unriddle_accepts_reif(
  array[int] of var int: word,
  int: state_count,
  set of int: alphabet,
  array[int, int] of int: moves,
  int: initial,
  set of int: accepting,
  var bool: holds
) =
  let {
    set of int: widened = min(alphabet) - 1..max(alphabet) + 1;
    array[int, int] of int: target = array2d(1..state_count, alphabet, array1d(moves));
    array[int] of int: targets = [
      if state > 0 /\ symbol in alphabet then target[state, symbol] else 0 endif
      | state in 0..state_count, symbol in widened
    ];
    array[int] of var int: symbols = [
      if has_bounds(symbol) /\ dom(symbol) subset widened then symbol
      else max(min(widened), min(max(widened), symbol))
      endif
      | symbol in word
    ];
    array[0..length(word)] of var 0..state_count: states;
  } in
    states[0] = initial /\
    holds = (states[length(word)] in accepting) /\
    unriddle_run(symbols, unriddle_moves(0..state_count, widened, targets), states);

% The moves of an automaton that may have several for one state and symbol.
function array[int] of int: unriddle_moves(array[int, int] of set of int: targets) = [
  [state, symbol, target][column]
  | state in index_set_1of2(targets), symbol in index_set_2of2(targets), target in targets[state, symbol], column in 1..3
];
