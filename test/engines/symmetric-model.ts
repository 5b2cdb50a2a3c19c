// Seeded models that have symmetry, or are exact covers, and their near misses.
import { parse } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

const upTo = (count: number) => [...Array(count).keys()];

/** Gives the text of a model over the array `x`. A `slip` is 0, or else 1 in one place. */
type Family = (random: Random, slip: () => number) => string;

const pick = <Item>(random: Random, items: readonly Item[]) => items[random.below(items.length)];

/** One condition on `a`, `b` and `c`, at every turn of a ring, and perhaps mirrored too. */
const ring: Family = (random, slip) => {
  const size = 3 + random.below(3);
  const low = pick(random, [0, 1, -1]);
  const shapes = upTo(1 + random.below(2)).map(() =>
    pick(random, [
      "a + @ != b",
      "abs(a - b) != 1 + @",
      "a + b + (1 + @) * c <= 5",
      "a + @ == b || b == c",
      "(a + @) * b != c",
      "max(a, b + @) > min(b, c)",
      "(a + b + c + @) % 3 != 0",
      "allDifferent(a, b + @, c)",
      "count(a == 1 + @, b == 1, c == 1) <= 1",
      "table([a, b], [[0, 1], [1, 0], [1, 2], [2, 1 + @], [2, 0], [0, 2]])",
      "table([a, b, c], [[0, 1, 2], [1, 2, 0], [2, 0, 1], [1, 1, 1 + @], [2, 1, 0]])",
      "a + @ - b != b - c",
      "(a + @ < b ? c : a) != 1",
      "[a, b, c][abs(a + @) % 3] >= 1",
      "abs(a + c - 2 * b + @) <= 2",
    ]),
  );
  const conditions = pick(random, [[1], [1, size - 1]]).flatMap((step) =>
    upTo(size).flatMap((start) =>
      shapes.map((shape) =>
        shape
          .replace(/\b[abc]\b/g, (name) => `x[${(start + step * "abc".indexOf(name)) % size}]`)
          .replace("@", `${slip()}`),
      ),
    ),
  );
  return `var x[${size}] in ${low}..${low + 2 + random.below(2)}\nrequire ${conditions.join("\nrequire ")}`;
};

const totals: Family = (random, slip) => {
  const [size, range] = pick(random, [
    [2, "-9..9"],
    [3, "0..7"],
    [3, "-3..3"],
    [4, "1..6"],
  ] as const);
  const term = pick(random, ["#", "#", "# * # * #", "# * #", "abs(#)", "# % 3"]);
  const total = upTo(size).map((index) => `${1 + slip()} * (${term.replaceAll("#", `x[${index}]`)})`);
  const apart = pick(random, ["", "", "", "\nrequire allDifferent(x)", "\nrequire x[0] != x[1]"]);
  return `var x[${size}] in ${range}\nrequire ${total.join(" + ")} ${pick(random, ["==", "<=", "!="])} ${5 + random.below(10)}${apart}`;
};

const colouring: Family = (random, slip) => {
  const edges = upTo(8).map(() => random.shuffled(upTo(5)));
  const conditions = edges.map(([one, other]) => `x[${one}] != x[${other}] + ${slip()}`);
  return `var x[5] in 1..${3 + random.below(2)}\nrequire ${conditions.join(" && ")}`;
};

const permutation: Family = (random, slip) => {
  const size = 4 + random.below(2);
  const condition = pick(random, [
    `allDifferent(x[i] + i for i in 0..${size - 1}) && allDifferent(x[i] - i + (i == 0 ? ${slip()} : 0) for i in 0..${size - 1})`,
    `all(x[i] != i && x[i] != (i + 1 + (i == 0 ? ${slip()} : 0)) % ${size} for i in 0..${size - 1})`,
    `x[0] + x[1] + ${slip()} == x[2] + x[3]`,
    `x[0] * ${1 + slip()} != x[1] + 9`,
  ]);
  return `var x[${size}] in 0..${size - 1}\nrequire allDifferent(x)\nrequire ${condition}`;
};

/** A tour along the edges of a graph that looks the same from every place. */
const tour: Family = (random, slip) => {
  const size = 3 + random.below(3);
  const steps = random.shuffled(upTo(size)).slice(random.below(2));
  const given = pick(random, ["", "", `\nrequire x[1] == ${random.below(size)}`]);
  const edges = upTo(size).map((place) => `x[${place}] in [${steps.map((step) => (place + step + slip()) % size)}]`);
  return `var x[${size}] in 0..${size - 1}\nrequire ${pick(random, ["circuit", "circuit", "subcircuit"])}(x)\nrequire ${edges.join(" && ")}${given}`;
};

/** Tiles on a ring of cells, each used or not. */
const tiles: Family = (random, slip) => {
  const cells = 4 + random.below(2);
  const shapes = [[0], [0, 1 + random.below(2)]];
  const placed = shapes.flatMap((shape) => upTo(cells).map((start) => shape.map((cell) => (start + cell) % cells)));
  const relation = pick(random, ["==", "==", "<="]);
  const conditions = upTo(cells).map((cell) => {
    const covering = upTo(placed.length).filter((tile) => placed[tile].includes(cell));
    return `${covering.map((tile) => `${1 + slip()} * x[${tile}]`).join(" + ")} ${relation} 1`;
  });
  return `var x[${placed.length}] in 0..1\nrequire ${conditions.join(" && ")}`;
};

/** Bars on a line of cells, each put somewhere. */
const bars: Family = (random, slip) => {
  const lengths = upTo(3).map(() => 1 + random.below(2));
  const cells = lengths.reduce((total, length) => total + length) + random.below(2);
  const taken = lengths.flatMap((length, bar) => upTo(length).map((cell) => `x[${bar}] + ${cell + slip()}`));
  const relation = pick(random, ["==", "<="]);
  const condition = pick(random, [
    `allDifferent(${taken})`,
    `all(count(${taken.map((cell) => `${cell} == cell`)}) ${relation} 1 for cell in 0..${cells - 1})`,
  ]);
  return `var x[3] in 0..${cells - 1}\nrequire all(x[bar] + [${lengths}][bar] <= ${cells} for bar in 0..2)\nrequire ${condition}`;
};

const FAMILIES = [ring, totals, colouring, permutation, tour, tiles, bars, ring, totals];

/** A flaw is one coefficient, one hole or one hidden unknown. */
export function symmetricModel(seed: number) {
  const random = new Random(seed);
  const flaw = pick(random, ["none", "none", "coefficient", "hole", "hidden"] as const);
  let untilSlip = flaw === "coefficient" ? random.below(3) : -1;
  let text = FAMILIES[seed % FAMILIES.length](random, () => Number(untilSlip-- === 0));
  const size = Number(text.match(/\d+/));
  if (flaw === "hole") text += `\nrequire x[${random.below(size)}] != ${random.below(3)}`;
  if (flaw === "hidden") {
    const shown = random.shuffled(upTo(size)).slice(1 + random.below(size - 1));
    const names = shown.map((index) => `v${index}`);
    const last = pick(random, ["", "", " + x[0]"]);
    text += `\n${shown.map((index, at) => `let v${index} = x[${index}]${at === 0 ? last : ""}`).join("\n")}\nshow ${names.join(", ")}`;
  }
  return { model: parse(text), text, flaw };
}
