int: n;
var 1..n: a;
var 1..n: b;
var 1..n: c;
constraint a < b /\ b < c /\ a*a + b*b = c*c;
solve :: int_search([a, b, c], input_order, indomain_min) satisfy;
