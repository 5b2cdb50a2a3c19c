int: n;
var 1..n: a;
var 1..n: b;
var 1..n: c;
var 1..n: d;
constraint a <= b /\ b <= c /\ a*a*a + b*b*b + c*c*c = d*d*d;
solve :: int_search([a, b, c, d], input_order, indomain_min) satisfy;
