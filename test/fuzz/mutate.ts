import type { Random } from "../../src/model/numbers/random.js";

const ODDITIES = [
  ...[
    "0",
    "-1",
    "1",
    "2",
    "31",
    "512",
    "513",
    "65536",
    "2147483648",
    "9007199254740991",
    "9007199254740993",
    "1e9",
    "0.5",
  ],
  ...[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "..",
    ",",
    ";",
    ":",
    "::",
    "=",
    "-",
    "**",
    "/",
    "/*",
    "//",
    "%",
    "#",
    '"',
    "\\",
    ".",
  ],
  ...["prefer", "\nprefer ", " weight ", "penalty()", "\nminimize "],
  ...[
    "2.35",
    "0.000000000000001",
    "\nlet f(a) = ",
    "f(",
    " if ",
    '"none"',
    ".none",
    "[1..]",
    " for i in 1..2",
    "\nenum Given\n",
  ],
  ...["[]", "{}", "null", "true", "__proto__", "constructor", "\n", "\r", "\0", "\ufeff", "\ud800", "😀", "１"],
];

function piecesOf(text: string): string[] {
  return text.match(/\w+|\s+|./gsu) ?? [];
}

/** One of the samples with a few pieces dropped, repeated, swapped, or replaced by odd ones or by another sample's. */
export function mutant(samples: readonly string[], random: Random): string {
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const pieces = piecesOf(pick(samples));
  const donor = piecesOf(pick(samples));
  for (let edits = 1 + random.below(3); edits > 0 && pieces.length > 0; edits--) {
    const at = random.below(pieces.length);
    const from = random.below(donor.length);
    // A piece of the same sort often leaves a text that reads, so the fault is met further in.
    const replaceAlike = (sort: RegExp, source: readonly string[]) => {
      const places = [...pieces.keys()].filter((place) => sort.test(pieces[place]));
      const others = source.filter((piece) => sort.test(piece));
      if (places.length > 0 && others.length > 0) pieces[pick(places)] = pick(others);
    };
    pick([
      () => pieces.splice(at, 1 + random.below(3)),
      () => pieces.splice(at, 0, ...pieces.slice(at, at + 1 + random.below(12))),
      () => pieces.splice(at, random.below(2), pick(ODDITIES)),
      () => pieces.splice(at, random.below(6), ...donor.slice(from, from + random.below(12))),
      () => pieces.splice(at, 0, pieces[at].repeat(pick([2, 300]))),
      () => pieces.splice(at),
      () => replaceAlike(/^-?\d/, ODDITIES),
      () => replaceAlike(/^-?\d/, ODDITIES),
      () => replaceAlike(/^\d/, pieces),
      () => replaceAlike(/^[a-z]/i, pieces),
      () => replaceAlike(/^[a-z]/i, donor),
      () => replaceAlike(/^[-+*<>%]$/, donor),
    ])();
  }
  return pieces.join("");
}
