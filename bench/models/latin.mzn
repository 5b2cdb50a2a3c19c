include "alldifferent.mzn";
int: rows;
int: n;
array[1..rows, 1..n] of var 1..n: cell;
constraint forall(r in 1..rows)(alldifferent([cell[r, c] | c in 1..n]));
constraint forall(c in 1..n)(alldifferent([cell[r, c] | r in 1..rows]));
constraint forall(c in 1..n)(cell[1, c] = c);
solve :: int_search(array1d(cell), first_fail, indomain_min) satisfy;
