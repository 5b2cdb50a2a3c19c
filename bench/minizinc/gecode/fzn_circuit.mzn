include "natives.mzn";

predicate fzn_circuit(array[int] of var int: next) = native_gecode_circuit(min(index_set(next)), next);
