int: n;
var 1..n: x;
var 1..n: y;
var 1..n: z;
constraint (3*x + 5*y) mod 7 = 1;
constraint (2*y + 7*z) mod 11 = 4;
constraint (x + y + z) mod 13 = 5;
solve :: int_search([x, y, z], input_order, indomain_min) satisfy;
