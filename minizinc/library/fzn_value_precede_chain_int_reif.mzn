include "value_precede.mzn";

predicate fzn_value_precede_chain_int_reif(array[int] of int: values, array[int] of var int: xs, var bool: b) =
  b = forall(i in index_set(values) where i + 1 in index_set(values))(value_precede(values[i], values[i + 1], xs));
