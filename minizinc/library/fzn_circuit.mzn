include "unriddle_natives.mzn";

% In MiniZinc a single place that follows itself is no circuit.
predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) < 2 then length(xs) = 0 else unriddle_circuit(xs, min(index_set(xs))) endif;
