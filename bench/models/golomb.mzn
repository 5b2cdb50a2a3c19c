include "alldifferent.mzn";
int: n;
array[1..n] of var 0..n*n: mark;
var 0..n*n: objective;
constraint mark[1] = 0 /\ forall(i in 1..n-1)(mark[i] < mark[i + 1]);
% The marks increase, so the distances are positive. Saying so spares Gecode their negative values.
array[int] of var 1..n*n: distance = [mark[j] - mark[i] | i in 1..n, j in i+1..n];
constraint alldifferent(distance) :: bounds;
constraint mark[2] - mark[1] < mark[n] - mark[n - 1];
constraint objective = mark[n];
solve :: int_search(mark, input_order, indomain_min) minimize objective;
