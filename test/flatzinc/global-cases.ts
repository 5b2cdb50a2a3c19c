// Each constraint that the solver library maps, with its meaning. The ranges reach past its alphabet or its indices.

export interface GlobalCase {
  /** In MiniZinc, over the unknowns $0, $1 and so on. */
  readonly call: string;
  readonly ranges: readonly (readonly [min: number, max: number])[];
  readonly holds: (values: number[]) => boolean;
}

function row(call: string, ranges: string, holds: GlobalCase["holds"]): GlobalCase {
  const bounds = ranges.split(" ").map((range) => range.split("..").map(Number) as [number, number]);
  return { call, ranges: bounds, holds };
}

function areDifferent(items: number[]): boolean {
  return new Set(items).size === items.length;
}

/** Whether `next`, indexed from `first`, is a permutation in which the places that `mustJoin` lie on one loop. */
function isLoop(next: number[], first: number, mustJoin: (target: number, place: number) => boolean): boolean {
  const targets = next.map((target) => target - first);
  if (!areDifferent(targets) || targets.some((target) => !(target in targets))) return false;
  const joined = [...targets.keys()].filter((place) => mustJoin(targets[place], place));
  const loop = new Set(joined.slice(0, 1));
  for (const place of loop) loop.add(targets[place]);
  return loop.size === joined.length;
}

function isCircuit(next: number[], first: number): boolean {
  return next.length !== 1 && isLoop(next, first, () => true);
}

function isSubcircuit(next: number[], first: number): boolean {
  return isLoop(next, first, (target, place) => target !== place);
}

function areInverse(forward: number[], firstForward: number, backward: number[], firstBackward: number): boolean {
  return (
    forward.length === backward.length &&
    forward.every((target, place) => backward[target - firstBackward] === firstForward + place)
  );
}

function accepts(word: number[], moves: number[][], firstSymbol: number, accepting: number[]): boolean {
  return accepting.includes(word.reduce((state, symbol) => moves[state - 1]?.[symbol - firstSymbol] ?? 0, 1));
}

function areApart(starts: number[], durations: number[], isStrict: boolean): boolean {
  const precedes = (first: number, second: number): boolean =>
    starts[first] + durations[first] <= starts[second] || (!isStrict && durations[first] === 0);
  const tasks = [...starts.keys()];
  return tasks.every((a) => durations[a] >= 0 && tasks.every((b) => a === b || precedes(a, b) || precedes(b, a)));
}

function fits(starts: number[], durations: number[], demands: number[], capacity: number): boolean {
  const isRunning = (task: number, time: number): boolean =>
    starts[task] <= time && time < starts[task] + durations[task];
  const loadAt = (time: number): number =>
    demands.reduce((load, demand, task) => load + (isRunning(task, time) ? demand : 0), 0);
  return starts.every((time) => loadAt(time) <= capacity);
}

/** Negative if `left` comes first in a dictionary. */
function order(left: number[], right: number[]): number {
  const differences = left.slice(0, right.length).map((item, place) => item - right[place]);
  return differences.find((difference) => difference !== 0) ?? left.length - right.length;
}

function precedes(first: number, second: number, items: number[]): boolean {
  return !items.includes(second) || items.slice(0, items.indexOf(second)).includes(first);
}

const NO_TWO_TWOS = [
  [1, 2],
  [1, 0],
];

export const GLOBAL_CASES: readonly GlobalCase[] = [
  row("all_different([$0, $1, $2])", "0..2 -1..1 1..2", areDifferent),
  row("all_different([$0, 1, $0])", "0..2", () => false),
  row("all_different([$0])", "0..2", () => true),

  row("circuit([$0, $1, $2])", "0..3 1..4 0..3", (next) => isCircuit(next, 1)),
  row("circuit(array1d(-1..2, [$0, $1, $2, $3]))", "-2..1 -1..2 -1..2 0..3", (next) => isCircuit(next, -1)),
  row("circuit([$0, 1])", "0..3", ([next]) => next === 2),
  row("circuit([$0])", "0..2", (next) => isCircuit(next, 1)),
  row("circuit([$0 | i in 1..0])", "0..1", () => true),

  row("subcircuit([$0, $1, $2])", "0..3 1..4 0..3", (next) => isSubcircuit(next, 1)),
  row("subcircuit(array1d(-1..2, [$0, $1, $2, $3]))", "-2..1 -1..2 -1..2 0..3", (next) => isSubcircuit(next, -1)),
  row("subcircuit([1, $0, $1, $2, $3])", "2..4 2..5 2..5 3..6", (next) => isSubcircuit([1, ...next], 1)),
  row("subcircuit([$0])", "0..2", ([next]) => next === 1),
  row("subcircuit([$0 | i in 1..0])", "0..1", () => true),

  row("inverse([$0, $1], [$2, $3])", "0..2 1..3 0..2 1..3", ([a, b, c, d]) => areInverse([a, b], 1, [c, d], 1)),
  row("inverse(array1d(0..1, [$0, $1]), array1d(4..5, [$2, $3]))", "3..5 4..6 -1..1 0..2", ([a, b, c, d]) =>
    areInverse([a, b], 0, [c, d], 4),
  ),
  row("inverse([$0, $1, $2], [$0, $1, $2])", "0..3 1..3 1..4", (both) => areInverse(both, 1, both, 1)),
  row("inverse([$0, $1], [$2])", "0..2 1..2 1..3", () => false),
  row("inverse([$0], [$0 | i in 1..0])", "0..2", () => false),

  row("table([$0, $1], [|1, 2|3, 3|9, 1|])", "0..3 1..4", (items) => ["1,2", "3,3"].includes(items.join())),
  row("table([$0], [|1|3|])", "0..4", ([item]) => item === 1 || item === 3),
  row(
    "table([$0, $1, $0, $1, 1, $0], [|0, 1, 0, 1, 1, 0|1, 1, 0, 1, 1, 1|])",
    "0..2 0..2",
    ([a, b]) => a === 0 && b === 1,
  ),
  row("table(array1d(0..1, [$0, $1]), array2d(1..1, 0..1, [2, 1]))", "0..2 0..2", ([a, b]) => a === 2 && b === 1),
  row("table([$0, $1], array2d(1..0, 1..2, [0 | i in 1..0]))", "0..1 0..1", () => false),
  row("table([$0 > 0, $1 > 0], [|true, false|false, false|])", "0..1 0..1", ([, b]) => b === 0),

  row("regular([$0, $1], 1, 2, [|1, 1|], 1, {1})", "1..3 1..3", (word) => !word.includes(3)),
  row("regular([$0, $1, $2], 2, 2, [|1, 2|1, 0|], 1, {1})", "0..3 1..2 -1..2", (word) =>
    accepts(word, NO_TWO_TWOS, 1, [1]),
  ),
  row("regular(array1d(0..1, [$0, $1]), 2, 2, [|1, 2|1, 0|], 1, {2})", "0..3 0..3", (word) =>
    accepts(word, NO_TWO_TWOS, 1, [2]),
  ),
  row("regular([$0, $1], 2, -1..0, array2d(1..2, -1..0, [1, 2, 1, 0]), 1, 1..2)", "-2..1 -2..1", (word) =>
    accepts(word, NO_TWO_TWOS, -1, [1, 2]),
  ),
  row("regular([$0, $1], 2, 1..2, [|1, 2|1, 0|], 1, {1})", "0..3 0..3", (word) => accepts(word, NO_TWO_TWOS, 1, [1])),
  row('regular([$0, $1], "1 2 | 2 2")', "1..3 1..3", ([a, b]) => a < 3 && b === 2),
  row("regular([$0, 7], 1, 2, [|1, 1|], 1, {1})", "0..3", () => false),
  row("regular([$0], 1, 1, [|0|], 1, {1})", "0..2", () => false),
  row("regular([$0], 1, 1, [|1|], 1, {})", "0..2", () => false),
  row("regular([$0 | i in 1..0], 2, 1, [|2|2|], 1, {1})", "0..1", () => true),
  row("regular([$0 | i in 1..0], 2, 1, [|2|2|], 1, {2})", "0..1", () => false),

  row("disjunctive([$0, 0, $2], [$1, 2, 1])", "-1..2 -1..2 0..3", ([a, b, c]) => areApart([a, 0, c], [b, 2, 1], false)),
  row("disjunctive([$0], [$1])", "0..1 -1..1", ([, duration]) => duration >= 0),
  row("disjunctive_strict([$0, 0, $2], [$1, 2, 0])", "-1..2 -1..2 0..3", ([a, b, c]) =>
    areApart([a, 0, c], [b, 2, 0], true),
  ),

  row("cumulative([$0, 0, 1], [$1, 2, 1], [$2, 1, 2], $3)", "-1..2 0..2 0..2 2..4", ([a, b, c, d]) =>
    fits([a, 0, 1], [b, 2, 1], [c, 1, 2], d),
  ),
  row("cumulative([$0, 0], [$1, $1], [$2, 1], $3)", "0..1 0..1 0..1 -1..2", ([a, b, c, d]) =>
    fits([a, 0], [b, b], [c, 1], d),
  ),
  row("cumulative([$0 * 3000, 0], [$1, 1], [2, $2], $3)", "0..2 0..1 0..1 0..2", ([a, b, c, d]) =>
    fits([a * 3000, 0], [b, 1], [2, c], d),
  ),
  row("cumulative([$0, $1], [2, 1], [2, 2], 3)", "-1..2 0..2", (starts) => fits(starts, [2, 1], [2, 2], 3)),

  row("disjunctive([if $0 > 0 then $0 else <> endif, 1, $1], [2, $2, 1])", "0..3 0..3 0..2", ([a, b, c]) =>
    areApart([a, 1, b], [a > 0 ? 2 : 0, c, 1], false),
  ),
  row(
    "disjunctive_strict([if $0 > 0 then $0 else <> endif, $1], [$2, 2])",
    "0..3 0..3 0..2",
    ([a, b, c]) => a === 0 || areApart([a, b], [c, 2], true),
  ),
  row("cumulative([if $0 > 0 then $0 else <> endif, 1, $1], [2, 2, 1], [$2, 1, 2], 3)", "0..3 0..3 0..3", ([a, b, c]) =>
    fits([a, 1, b], [a > 0 ? 2 : 0, 2, 1], [c, 1, 2], 3),
  ),

  row(
    "diffn([$0, 0], [$1, 0], [$2, 2], [1, $3])",
    "-1..2 -1..2 -1..2 0..2",
    ([x, y, width, height]) => x + width <= 0 || x >= 2 || y + 1 <= 0 || y >= height,
  ),
  row(
    "diffn_nonstrict([$0, 0], [$1, 0], [$2, 3], [1, $3])",
    "-1..3 -1..2 -1..2 0..2",
    ([x, y, width, height]) => width * height === 0 || x + width <= 0 || x >= 3 || y + 1 <= 0 || y >= height,
  ),

  row("lex_less([$0, $1], [$2, $3])", "-1..1 0..1 0..1 0..2", ([a, b, c, d]) => order([a, b], [c, d]) < 0),
  row("lex_less([$0], [$1, $2])", "0..2 0..1 0..1", ([a, b, c]) => order([a], [b, c]) < 0),
  row(
    "lex_less([$0 > 0, $1 > 0], [$2 > 0, $3 > 0])",
    "0..1 0..1 0..1 0..1",
    ([a, b, c, d]) => order([a, b], [c, d]) < 0,
  ),
  row("lex_lesseq([$0, $1], [$2, $3])", "-1..1 0..1 0..1 0..2", ([a, b, c, d]) => order([a, b], [c, d]) <= 0),
  row("lex_lesseq([$0, $1, 0], [$2, 1])", "0..2 0..1 0..1", ([a, b, c]) => order([a, b, 0], [c, 1]) <= 0),
  row(
    "lex_lesseq([$0 > 0, $1 > 0], [$2 > 0, $3 > 0])",
    "0..1 0..1 0..1 0..1",
    ([a, b, c, d]) => order([a, b], [c, d]) <= 0,
  ),

  row("alldifferent_except_0([$0, $1, $2])", "0..2 -1..1 0..2", (items) => areDifferent(items.filter(Boolean))),
  row("nvalue($0, [$1, $2, 1])", "0..3 0..2 -1..1", ([count, ...items]) => new Set([...items, 1]).size === count),
  row("global_cardinality([$0, $1], [2, 1], [$2, 1])", "1..2 1..2 0..2", ([a, b, c]) => a !== b && c === 1),
  row("global_cardinality([$0, $1, 2], [1, 2], [0, 2], [1, 2])", "0..2 1..3", ([a, b]) => (a === 2) !== (b === 2)),
  row("$0 = arg_max([$1, $2, 1])", "0..4 0..2 0..2", ([at, a, b]) => [a, b, 1].indexOf(Math.max(a, b, 1)) + 1 === at),
  row("$0 = arg_min([$1, $2, 1])", "0..4 0..2 0..2", ([at, a, b]) => [a, b, 1].indexOf(Math.min(a, b, 1)) + 1 === at),
  row("value_precede(2, 0, [$0, $1, $2])", "0..2 0..2 0..2", (items) => precedes(2, 0, items)),
  row(
    "value_precede_chain([2, 0, 1], [$0, $1, $2])",
    "0..3 0..2 0..2",
    (items) => precedes(2, 0, items) && precedes(0, 1, items),
  ),
  row("seq_precede_chain([$0, $1, $2])", "0..2 0..2 0..3", (items) => precedes(1, 2, items) && precedes(2, 3, items)),
  row("regular_nfa([$0, $1], 2, 2, [|{1}, {1, 2}|{}, {}|], 1, {2})", "0..2 1..3", ([a, b]) => a > 0 && b === 2),
  row("connected([1, 2], [2, 3], [$0 > 0, $1 > 0, $2 > 0], [$3 > 0, $4 > 0])", "0..1 0..1 0..1 0..1 0..1", (bits) =>
    ["10000", "01000", "00100", "11010", "01101", "11111"].includes(bits.join("")),
  ),

  row("max([$0, $1, $2]) = 1", "-1..2 0..1 -1..1", (items) => Math.max(...items) === 1),
  row("min([$0, $1, $2]) = 0", "-1..2 0..1 -1..1", (items) => Math.min(...items) === 0),
  row("pow($0, 3) < $1", "-2..2 -1..1", ([base, bound]) => base ** 3 < bound),
  row("clause([$0 > 0, $1 > 0], [$2 > 0])", "0..1 0..1 0..1", ([a, b, c]) => a > 0 || b > 0 || c === 0),
];
