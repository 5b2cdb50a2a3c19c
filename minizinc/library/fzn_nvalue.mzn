include "unriddle_natives.mzn";

predicate fzn_nvalue(var int: n, array[int] of var int: xs) = unriddle_distinct_count(xs, n);
