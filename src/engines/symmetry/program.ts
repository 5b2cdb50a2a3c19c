// A count by symmetry as a whole program for people to read: the loops of each case, and the sum of their multiples.
import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { indented } from "../loops/emit/nest.js";
import { headingOf, type Language, searchLines } from "../loops/emit/program.js";
import { listingNest } from "../loops/nests.js";
import { presolveCase } from "./case.js";
import { describeSymmetry, type Symmetry } from "./cases.js";

interface Dialect {
  /** Declares `caseCount` and the total, which has at most so many digits. */
  preamble(digits: number): string;
  signature(name: string): string;
  /** Adds a multiple of `caseCount` to the total, and resets it. */
  add(times: bigint): string;
  readonly print: string;
}

const DIALECTS: Readonly<Record<"js" | "c", Dialect>> = {
  js: {
    preamble: () => `let caseCount = 0;
let total = 0n;
function addCase(times) {
  total += BigInt(caseCount) * times;
  caseCount = 0;
}`,
    signature: (name) => `function ${name}() {`,
    add: (times) => `addCase(${times}n);`,
    print: "console.log(String(total));",
  },
  c: {
    preamble: (digits) => `static unsigned long long caseCount;
// The total in decimal digits, lowest first. A multiple is given in the same way, and may be as long.
static int total[${digits}];
static void addCase(const char *times) {
  for (int place = 0; caseCount > 0; place++, caseCount /= 10) {
    int carry = 0;
    for (int at = place, next = 0; times[next] || carry; at++) {
      carry += total[at] + (times[next] ? (times[next++] - '0') * (int)(caseCount % 10) : 0);
      total[at] = carry % 10;
      carry /= 10;
    }
  }
}
static void printTotal(void) {
  int at = ${digits - 1};
  while (at > 0 && total[at] == 0) at--;
  while (at >= 0) printf("%d", total[at--]);
  printf("\\n");
}`,
    signature: (name) => `static void ${name}(void) {`,
    add: (times) => `addCase("${[...String(times)].reverse().join("")}"); // times ${times}`,
    print: "printTotal();",
  },
};

/** The digits that a case's own count, and adding up the cases, can put on the longest multiple. */
const MORE_DIGITS = 24;

export function* writeCasesProgram(
  written: Problem,
  symmetry: Symmetry,
  name: "js" | "c",
  language: Language,
): Steps<string> {
  const dialect = DIALECTS[name];
  const counting = { ...language, printLine: () => ["caseCount++;"] };
  const functions: string[] = [];
  const body: string[] = [];
  for (const [index, one] of symmetry.cases.entries()) {
    const presolved = yield* presolveCase(written, one);
    const nest = presolved && (yield* listingNest(presolved));
    if (!nest) continue;
    // Only a search that may repeat itself needs to know what it has found.
    const output = { line: [], values: nest.mayRepeat ? nest.shown : [], mayRepeat: nest.mayRepeat };
    const loops = indented(searchLines(nest.plan, output, counting));
    functions.push([dialect.signature(`countCase${index + 1}`), ...loops, "}"].join("\n"));
    body.push(`countCase${index + 1}();`, dialect.add(one.times));
  }
  const digits = MORE_DIGITS + Math.max(0, ...symmetry.cases.map(({ times }) => String(times).length));
  const heading = headingOf([], describeSymmetry(symmetry), "the number of solutions");
  const preamble = [dialect.preamble(digits), ...functions].join("\n\n");
  return `${[...heading, "", ...language.wrap(indented([...body, dialect.print]), undefined, preamble)].join("\n")}\n`;
}
