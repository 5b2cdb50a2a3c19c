include "alldifferent.mzn";
int: n;
array[1..n] of var 1..n: p;
constraint alldifferent(p);
constraint forall(i in 1..n-1)(abs(p[i] - p[i+1]) > 2);
solve :: int_search(p, input_order, indomain_min) satisfy;
