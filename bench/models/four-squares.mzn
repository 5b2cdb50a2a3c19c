int: total;
int: n;
var 0..n: a;
var 0..n: b;
var 0..n: c;
var 0..n: d;
constraint a <= b /\ b <= c /\ c <= d /\ a*a + b*b + c*c + d*d = total;
solve :: int_search([a, b, c, d], input_order, indomain_min) satisfy;
