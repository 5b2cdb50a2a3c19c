include "alldifferent.mzn";
int: rows;
int: n;
array[1..rows, 1..n] of var 1..rows*n: cell;
constraint alldifferent(array1d(cell)) :: bounds;
constraint forall(r in 1..rows, c in 1..n-1)(cell[r, c] < cell[r, c+1]);
constraint forall(r in 1..rows-1, c in 1..n)(cell[r, c] < cell[r+1, c]);
solve :: int_search(array1d(cell), first_fail, indomain_min) satisfy;
