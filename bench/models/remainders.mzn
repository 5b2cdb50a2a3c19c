int: n;
var 1..n: x;
constraint x mod 3 = 2 /\ x mod 5 = 3 /\ x mod 7 = 2 /\ x mod 11 = 6;
solve :: int_search([x], input_order, indomain_min) satisfy;
