include "alldifferent.mzn";
int: n;
array[1..n] of var 1..n: seat;
constraint alldifferent(seat);
constraint forall(i in 1..n)(seat[i] != i /\ seat[i] != i mod n + 1);
solve :: int_search(seat, first_fail, indomain_min) satisfy;
