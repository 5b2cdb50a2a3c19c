// The words of the language, for its help, its colours and its completion.

/** `prefer` and `weight` are not among these, because they may be names too. */
export const KEYWORDS: readonly string[] =
  "param enum var let require minimize maximize show in not div mod and or for if bool".split(" ");

/** A parameter in brackets may be left out. */
type Described = readonly [name: string, parameters: string, meaning: string];

export const FUNCTION_GROUPS: readonly (readonly [heading: string, functions: readonly Described[]])[] = [
  [
    "Totals",
    [
      ["sum", "items", "The total"],
      ["product", "items", "All multiplied together"],
      ["min", "items", "The least"],
      ["max", "items", "The greatest"],
      ["count", "conditions", "How many hold"],
      ["all", "conditions", "Every one holds"],
      ["any", "conditions", "At least one holds"],
      ["distinctCount", "items", "How many different values there are"],
      ["length", "array", "How many items it has"],
      ["penalty", "", "The total weight of the broken preferences"],
    ],
  ],
  [
    "Numbers",
    [
      ["abs", "x", "x without its sign"],
      ["isPrime", "x", "x is a prime"],
      ["isSquare", "x", "x is a square"],
      ["gcd", "items", "The greatest common divisor"],
      ["lcm", "items", "The least common multiple"],
      ["factorial", "n", "1 × 2 × … × n"],
      ["digits", "n, length[, base]", "The last digits of n, as an array"],
      ["fromDigits", "array[, base]", "The number with these digits"],
      ["digitSum", "n[, base]", "The sum of its digits"],
      ["reverseDigits", "n[, base]", "n read backwards"],
      ["divisorCount", "n", "How many divisors it has"],
      ["divisorSum", "n", "The sum of its divisors, with n itself"],
    ],
  ],
  [
    "Order and patterns",
    [
      ["allDifferent", "items", "No two are equal"],
      ["allDifferentExcept", "array, value", "Only that value may repeat"],
      ["increasing", "items", "Each is less than the next"],
      ["nondecreasing", "items", "None is greater than the next"],
      ["lexLess", "a, b", "a comes before b in dictionary order"],
      ["lexAtMost", "a, b", "a comes before b, or equals it"],
      ["table", "array, rows", "The array is one of the rows"],
      ["inverse", "f, g", "f[i] == j exactly when g[j] == i"],
      ["runs", "row, lengths", "The unbroken runs have these lengths"],
      ["automaton", "items, moves, start, accepting", "The items lead to an accepting state"],
      ["connected", "chosen[, edges]", "The chosen cells of a grid, or nodes, form one piece"],
    ],
  ],
  [
    "Routes and schedules",
    [
      ["circuit", "next", "One round trip through every place"],
      ["subcircuit", "next", "One round trip, which may skip places"],
      ["noOverlap", "starts, durations[, present]", "No two tasks run at once"],
      ["cumulative", "starts, durations, demands, capacity[, present]", "Tasks never demand more than the capacity"],
      ["noOverlap2d", "xs, ys, widths, heights", "No two rectangles share a cell"],
    ],
  ],
];

/** Read in order, the examples of statements make one model. */
export const FORMS: readonly (readonly [meaning: string, ...examples: string[]])[] = [
  ["Comments", "// or #, to the end of the line", "/* or between these */"],
  ["Constants", "param n = 4", "param rate = 2.35", "param pairs = [[1, 2], [3, 4]]", 'enum Fuel {petrol, "bio gas"}'],
  ["From data", "enum Item", "param kg[Item]"],
  [
    "Unknowns",
    "var x, y in 1..9",
    "var endless in 1..",
    "var g[1..n][1..n] in {2, 3, 5}",
    "var take[Item] in bool",
    "var fuel in Fuel",
  ],
  ["Conditions", 'require "rising": x < y <= 8', "require fuel == Fuel.petrol -> x != 3 or y == 9"],
  [
    "One for each",
    'require "diagonal": g[i][i] > 2 for i in 1..n if i != 2',
    "require g[a][b] < 5 for [a, b] in pairs",
  ],
  ["Over a range", "require any(g[1][c] == 5 for c in 1..n)", "require sum(kg[i] for i in Item if take[i]) <= 6.5"],
  ["Arrays", "require g[1] != g[2]", "require increasing(g[3][1..2])", "let firsts = [g[r][1] for r in 1..n]"],
  ["Names", "let total = sum(g)", "show x, total"],
  ["Functions", "let row(r) = sum(g[r])"],
  ["Wishes", 'prefer "small" weight 3: x <= 4', "prefer row(r) == 12 for r in 1..n"],
  ["The best", "minimize rate * total", "maximize x * y  # breaks ties"],
];

export const OPERATORS: readonly string[] = [
  "+  -  *  /  div  %  mod  **",
  "==  !=  <  <=  >  >=  in  not in",
  "not  and  or  !  &&  ||  ->  <->",
  "c ? a : b",
];
