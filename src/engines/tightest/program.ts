// Tightest first as a whole program for people to read. JavaScript and C differ only in their declarations.
import type { LinePart } from "../../model/line.js";
import type { Problem } from "../../model/problem.js";
import { indented } from "../loops/emit/nest.js";
import { headingOf, type Language } from "../loops/emit/program.js";
import { Formulas } from "../loops/formulas.js";
import { describeCover } from "./chosen.js";
import { type Cover, needsMetBy } from "./cover.js";

interface Dialect {
  readonly constant: string;
  readonly local: string;
  readonly equals: string;
  table(name: string, entries: readonly number[]): string;
  /** An array of 32-bit words, all 0. */
  array(name: string, length: number): string;
  signature(name: string, parameters: readonly string[]): string;
}

const DIALECTS: Readonly<Record<"js" | "c", Dialect>> = {
  js: {
    constant: "const",
    local: "let",
    equals: "===",
    table: (name, entries) => `const ${name} = [${entries.join(", ")}];`,
    array: (name, length) => `const ${name} = new Int32Array(${length});`,
    signature: (name, parameters) => `function ${name}(${parameters.join(", ")}) {`,
  },
  c: {
    constant: "const int",
    local: "int",
    equals: "==",
    table: (name, entries) => `static long long ${name}[] = {${entries.join(", ") || 0}};`,
    array: (name, length) => `static int ${name}[${Math.max(length, 1)}];`,
    signature: (name, parameters) => `static int ${name}(${parameters.map((one) => `int ${one}`).join(", ")}) {`,
  },
};

/** A mask keeps clear of the sign bit, which C may not shift into. */
const BITS = 16;

/** Lists end to end, and where each begins. */
function packed(name: string, lists: readonly (readonly number[])[], { table }: Dialect): string[] {
  const starts = [0];
  for (const { length } of lists) starts.push(starts[starts.length - 1] + length);
  return [table(name, lists.flat()), table(`${name}From`, starts)];
}

function dataLines(cover: Cover, width: number, dialect: Dialect): string[] {
  const { options, sets, needs, places, blanks } = cover;
  const { table, array } = dialect;
  const tour = [
    `// An option's step is from * ${places} + to, or -1. Each end of a stretch of the circuit knows the other.`,
    table(
      "stepOf",
      options.map(({ arc }) => arc),
    ),
    table("otherEnd", [...Array(places).keys()]),
  ];
  return [
    "// An option gives one unknown a value. The last unknown is a spare one.",
    table(
      "unknownOf",
      options.map(({ variable }) => (variable < 0 ? blanks.length : variable)),
    ),
    table(
      "valueFor",
      options.map(({ value }) => value),
    ),
    "// Each unknown's value while no option gives it one, and its value now.",
    table("blank", [...blanks, 0]),
    table("value", [...blanks, 0]),
    `// At most one option of each set is picked. The first ${needs} sets are the needs, which must have one.`,
    ...packed("sets", sets, dialect),
    "// The needs that each option meets.",
    ...packed("meets", needsMetBy(cover), dialect),
    ...(places > 0 ? tour : []),
    `// For each option, those that it rules out, as ${width} words of ${BITS} bits.`,
    array("rivals", options.length * width),
    "// The options that are left at each depth, end to end.",
    array("live", options.length * (needs + 1)),
    array("left", needs),
    array("isMet", needs),
  ];
}

function functionLines(cover: Cover, width: number, print: readonly string[], dialect: Dialect): string[] {
  const { needs, shownNeeds, places } = cover;
  const { constant, local, equals, signature } = dialect;
  const ifTour = (...lines: string[]): string[] => (places > 0 ? lines : []);
  const ifHidden = (...lines: string[]): string[] => (shownNeeds < needs ? lines : []);
  const eachNeed = (option: string): string =>
    `for (${local} at = meetsFrom[${option}]; at < meetsFrom[${option} + 1]; at++)`;
  const steps = places > 0 ? ["steps"] : [];
  return [
    "// Meets the needs that are open, with the options from live[first] up to live[end]. Returns 1 if there is a way.",
    signature("cover", ["first", "end", ...steps]),
    `  for (${local} need = 0; need < ${needs}; need++) left[need] = 0;`,
    `  for (${local} index = first; index < end; index++) {`,
    `    ${eachNeed("live[index]")} left[meets[at]]++;`,
    "  }",
    `  ${local} tightest = -1;`,
    `  for (${local} need = 0; need < ${needs}; need++) {`,
    "    if (isMet[need]) continue;",
    `    if (left[need] ${equals} 0) return 0;`,
    ...ifHidden(
      "    // What is not shown comes last.",
      `    if (need >= ${shownNeeds} && tightest >= 0 && tightest < ${shownNeeds}) continue;`,
    ),
    "    if (tightest < 0 || left[need] < left[tightest]) tightest = need;",
    "  }",
    "  if (tightest < 0) {",
    ...indented(indented([...print, "return 1;"])),
    "  }",
    `  ${local} found = 0;`,
    `  for (${local} index = first; index < end; index++) {`,
    `    ${constant} option = live[index];`,
    `    ${local} fits = 0;`,
    `    ${eachNeed("option")} if (meets[at] ${equals} tightest) fits = 1;`,
    "    if (!fits) continue;",
    ...ifTour(
      `    ${constant} step = stepOf[option];`,
      `    ${local} from = 0, to = 0, head = 0, tail = 0, closing = -2;`,
      "    if (step >= 0) {",
      `      to = step % ${places};`,
      `      from = (step - to) / ${places};`,
      "      head = otherEnd[from];",
      "      tail = otherEnd[to];",
      "      otherEnd[head] = tail;",
      "      otherEnd[tail] = head;",
      `      if (steps + 1 < ${places - 1}) closing = tail * ${places} + head;`,
      "    }",
    ),
    `    ${local} next = end;`,
    `    for (${local} at = first; at < end; at++) {`,
    `      ${constant} other = live[at];`,
    ...ifTour(`      if (stepOf[other] ${equals} closing) continue;`),
    `      if (!(rivals[option * ${width} + (other >> 4)] & (1 << (other & 15)))) live[next++] = other;`,
    "    }",
    `    ${eachNeed("option")} isMet[meets[at]] = 1;`,
    "    value[unknownOf[option]] = valueFor[option];",
    `    found |= cover(end, next${places > 0 ? ", step >= 0 ? steps + 1 : steps" : ""});`,
    "    value[unknownOf[option]] = blank[unknownOf[option]];",
    `    ${eachNeed("option")} isMet[meets[at]] = 0;`,
    ...ifTour("    if (step >= 0) {", "      otherEnd[head] = from;", "      otherEnd[tail] = to;", "    }"),
    ...ifHidden(`    if (found && tightest >= ${shownNeeds}) break;`),
    "  }",
    "  return found;",
    "}",
  ];
}

function searchLines({ options, sets, places }: Cover, width: number, { local, constant }: Dialect): string[] {
  return [
    `for (${local} set = 0; set < ${sets.length}; set++) {`,
    `  for (${local} one = setsFrom[set]; one < setsFrom[set + 1]; one++) {`,
    `    for (${local} at = setsFrom[set]; at < setsFrom[set + 1]; at++) {`,
    `      ${constant} other = sets[at];`,
    `      rivals[sets[one] * ${width} + (other >> 4)] |= 1 << (other & 15);`,
    "    }",
    "  }",
    "}",
    `for (${local} option = 0; option < ${options.length}; option++) live[option] = option;`,
    `cover(0, ${options.length}${places > 0 ? ", 0" : ""});`,
  ];
}

/** What a program is to print: a line with a slot for each shown node, each a variable or a constant. */
export interface Listing {
  readonly written: Problem;
  readonly line: readonly LinePart[];
  readonly notes: readonly string[];
  /** It goes to the standard error. */
  readonly warning: string | undefined;
}

export function writeCoverProgram(cover: Cover, listing: Listing, name: "js" | "c", language: Language): string {
  const { written, line, notes, warning } = listing;
  const dialect = DIALECTS[name];
  const formulas = new Formulas();
  const values = written.shown.map((id) => {
    const node = written.nodes[id];
    if (node.kind === "constant") return formulas.constant(node.value);
    const formula = formulas.make("cursor", "number", [], [-Infinity, Infinity], { stage: id });
    language.printer.names.set(formula, `value[${id}]`);
    return formula;
  });
  const width = Math.ceil(cover.options.length / BITS);
  const print = language.printLine({ line, values, mayRepeat: false });
  const definitions = [...dataLines(cover, width, dialect), "", ...functionLines(cover, width, print, dialect)].join(
    "\n",
  );
  const program = language.wrap(indented(searchLines(cover, width, dialect)), warning, definitions);
  return `${[...headingOf(notes, describeCover(cover)), "", ...program].join("\n")}\n`;
}
