// The stages as a whole program for people to read, which prints the count.
import { sizeOf } from "../../model/domain.js";
import { type Declarer, indented, statementLines } from "../loops/emit/nest.js";
import { BINDING, type Printer } from "../loops/emit/printer.js";
import { identifierFor, type Language } from "../loops/emit/program.js";
import { type Statement, underlying } from "../loops/emit/schedule.js";
import { comment } from "../loops/emit/text.js";
import type { Formula } from "../loops/plan.js";
import { nextMember } from "../loops/planning/translate.js";
import { type Live, type Plan, type Stage, unseenParts } from "./plan.js";

/** How a language keeps its tables of states. */
interface Dialect {
  /** `digits` bounds the length of any count. */
  preamble(digits: number): string;
  begin(ways: bigint): string;
  readonly eachState: string;
  part(index: number): string;
  reach(state: readonly string[]): string;
}

const DIGITS_PER_LIMB = 18;
const MOST_DEPTH = 12;
const TAKEN_NAMES = ["from", "advance", "begin", "reach", "printCount"];

const DIALECTS: Readonly<Record<"js" | "c", Dialect>> = {
  js: {
    preamble: () => `// The states that the current stage has reached, each with the number of ways to reach it.
const reached = new Map();
function reach(state, from) {
  const key = state.join();
  const known = reached.get(key);
  if (known) known.ways += from.ways;
  else reached.set(key, { state, ways: from.ways });
}

// Ends a stage, and gives the states that it reached.
function advance() {
  const states = [...reached.values()];
  reached.clear();
  return states;
}

function printCount() {
  console.log(String(advance()[0]?.ways ?? 0));
}`,
    begin: (ways) => `reach([], { ways: ${ways}n });`,
    eachState: "for (const from of advance()) {",
    part: (index) => `from.state[${index}]`,
    reach: (state) => `reach([${state.join(", ")}], from);`,
  },
  c: {
    preamble: (
      digits,
    ) => `// A state, with the number of ways to reach it in limbs of ${DIGITS_PER_LIMB} decimal digits, the least first.
enum { LIMBS = ${Math.ceil(digits / DIGITS_PER_LIMB)} };
struct Entry {
  long long ways[LIMBS];
  struct Entry *branch[2], *next;
  long long state[];
};

// The states that the current stage has reached, as a list, and as a tree in which the bits of a hash are the path.
static struct Entry *reached;
static struct Entry *tree;
static void reach(const long long *state, int length, const struct Entry *from) {
  const long long base = 1${"0".repeat(DIGITS_PER_LIMB)};
  uint64_t hash = 0;
  for (int index = 0; index < length; index++) hash = (hash + (uint64_t)state[index]) * 0x9e3779b97f4a7c15u;
  struct Entry **place = &tree;
  for (; *place; place = &(*place)->branch[hash >> 63], hash <<= 1) {
    int same = 0;
    while (same < length && (*place)->state[same] == state[same]) same++;
    if (same == length) break;
  }
  if (!*place) {
    *place = calloc(1, sizeof **place + length * sizeof *state);
    if (!*place) {
      fputs("There is no memory left for the states.\\n", stderr);
      exit(EXIT_FAILURE);
    }
    for (int index = 0; index < length; index++) (*place)->state[index] = state[index];
    (*place)->next = reached;
    reached = *place;
  }
  for (int limb = 0, carry = 0; limb < LIMBS; limb++) {
    long long total = (*place)->ways[limb] + from->ways[limb] + carry;
    carry = total >= base;
    (*place)->ways[limb] = total - carry * base;
  }
}

// Ends a stage, and gives the first of the states that it reached. Those of the stage before are freed.
static struct Entry *advance(void) {
  static struct Entry *earlier;
  for (struct Entry *next; earlier; earlier = next) {
    next = earlier->next;
    free(earlier);
  }
  earlier = reached;
  reached = tree = NULL;
  return earlier;
}

static void printCount(void) {
  const struct Entry *last = advance();
  int limb = last ? LIMBS - 1 : 0;
  while (limb > 0 && last->ways[limb] == 0) limb--;
  printf("%lld", last ? last->ways[limb] : 0);
  while (limb-- > 0) printf("%0${DIGITS_PER_LIMB}lld", last->ways[limb]);
  printf("\\n");
}`,
    begin(ways: bigint): string {
      const limbs: bigint[] = [];
      const base = 10n ** BigInt(DIGITS_PER_LIMB);
      for (let rest = ways; rest > 0n || limbs.length === 0; rest /= base) limbs.push(rest % base);
      return `reach(NULL, 0, &(struct Entry){.ways = {${limbs.join(", ")}}});`;
    },
    eachState: "for (const struct Entry *from = advance(); from; from = from->next) {",
    part: (index) => `from->state[${index}]`,
    reach: (state) =>
      `reach(${state.length > 0 ? `(const long long[]){${state.join(", ")}}` : "NULL"}, ${state.length}, from);`,
  },
};

/** The checks of a stage, and among them the definitions of what it adds to the state, reads twice, or nests deeply. */
function statementsOf({ value, checks, added }: Stage): Statement[] {
  const seen = new Set([value]);
  const results = added.map(({ formula }) => formula);
  const roots = [...checks, ...results];
  const parts = roots.map((root) => unseenParts(root, value.stage, seen));
  const uses = new Map<Formula, number>();
  for (const formula of [...roots, ...results, ...parts.flat().flatMap(({ operands }) => operands)])
    uses.set(formula, (uses.get(formula) ?? 0) + 1);
  const depths = new Map<Formula, number>();
  const isNamed = (formula: Formula): boolean => {
    const depth = formula.operands.reduce((most, operand) => Math.max(most, (depths.get(operand) ?? 0) + 1), 0);
    const isWorthName = (uses.get(formula) as number) > 1 || depth > MOST_DEPTH;
    if (!isWorthName) depths.set(formula, depth);
    return isWorthName && underlying(formula) === formula;
  };
  return roots.flatMap((root, index): Statement[] => [
    ...parts[index].filter(isNamed).map((formula) => ({ kind: "define", formula }) as const),
    ...(index < checks.length ? [{ kind: "check", formula: root } as const] : []),
  ]);
}

function loopHeader({ value, first, last, domain }: Stage, plan: Plan, printer: Printer, declare: Declarer): string {
  const { formulas } = plan;
  const name = printer.print(value);
  const hasHoles = domain.length > 2;
  const start = printer.print(hasHoles ? nextMember(first, domain, formulas) : first, "number");
  const step = hasHoles
    ? `${name} = ${printer.print(nextMember(formulas.plus(value, 1), domain, formulas))}`
    : `${name}++`;
  return `for (${declare(value, true)} ${name} = ${start}; ${name} <= ${printer.print(last, "number", BINDING.sum)}; ${step}) {`;
}

function stageLines(plan: Plan, { printer, declare }: Language, dialect: Dialect): string[] {
  let state: readonly Live[] = [];
  return plan.stages.flatMap((stage) => {
    const before = state;
    state = [...before.filter(({ lastUse }) => lastUse > stage.value.stage), ...stage.added];
    const statements = statementsOf(stage);
    const defined = statements.filter(({ kind }) => kind === "define").map(({ formula }) => formula);
    const used = new Set(TAKEN_NAMES);
    printer.names.clear();
    const name = (formula: Formula): unknown => printer.names.set(formula, identifierFor(formula, used));
    for (const formula of [stage.value, ...stage.read.map((live) => live.formula)]) name(formula);
    // The header cannot use what the body defines.
    const header = loopHeader(stage, plan, printer, declare);
    for (const formula of defined) name(formula);
    const partOf = (live: Live): string => dialect.part(before.indexOf(live));
    const reads = stage.read.map(
      (live) => `${declare(live.formula, false)} ${printer.print(live.formula)} = ${partOf(live)};`,
    );
    const parts = state.map((live) => (stage.added.includes(live) ? printer.print(live.formula) : partOf(live)));
    const body = [...statementLines(statements, printer, declare, "continue;"), dialect.reach(parts)];
    const loop = [header, ...indented(body), "}"];
    return [dialect.eachState, ...indented([...reads, ...loop]), "}"];
  });
}

/** Without a `plan`, the program prints 0. The plan's solutions must not repeat. */
export function writeCountingProgram(
  plan: Plan | undefined,
  notes: readonly string[],
  name: "js" | "c",
  language: Language,
): string {
  const dialect = DIALECTS[name];
  const factor = plan?.factor ?? 0n;
  const digits = (plan?.stages ?? []).reduce(
    (total, { domain }) => total + Math.log10(sizeOf(domain)),
    String(factor).length + 1,
  );
  const body = [dialect.begin(factor), ...(plan ? stageLines(plan, language, dialect) : []), "printCount();"];
  const heading = ["A dynamic program planned by unriddle. Prints the number of solutions.", ...notes].map(comment);
  return `${[...heading, "", ...language.wrap(indented(body), undefined, dialect.preamble(digits))].join("\n")}\n`;
}
