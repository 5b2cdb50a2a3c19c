include "unriddle_natives.mzn";

% In MiniZinc a single place that follows itself is no circuit.
predicate fzn_circuit(array[int] of var int: next) =
  if length(next) < 2 then length(next) = 0 else unriddle_circuit(next, min(index_set(next))) endif;
