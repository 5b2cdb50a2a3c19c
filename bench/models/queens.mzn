include "alldifferent.mzn";
int: n;
array[1..n] of var 1..n: queen;
constraint alldifferent(queen);
constraint alldifferent([queen[i] + i | i in 1..n]);
constraint alldifferent([queen[i] - i | i in 1..n]);
solve :: int_search(queen, first_fail, indomain_min) satisfy;
