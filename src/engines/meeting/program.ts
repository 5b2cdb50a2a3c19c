// Meeting in the middle as a nest for people to read: the loops of one half fill a table, and those of the other end in a
// loop over the rows that match.
import { printNode } from "../../evaluation/print.js";
import { highest, isSingleton, lowest } from "../../model/domain.js";
import { isGlobal, type NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { Builder } from "../../presolve/normal-form/builder.js";
import { decompose } from "../../presolve/normal-form/decompose.js";
import type { Presolved } from "../../presolve/presolve.js";
import { indented, nestLines, statementLines } from "../loops/emit/nest.js";
import { identifierFor, type Language, type Prelude } from "../loops/emit/program.js";
import { schedule } from "../loops/emit/schedule.js";
import type { Nest } from "../loops/nests.js";
import type { Formula, Plan, Reduction } from "../loops/plan.js";
import { listed } from "../loops/planning/notes.js";
import { outputsOf } from "../loops/planning/outputs.js";
import { Wording } from "../loops/planning/wording.js";
import { type Halves, halvesOf, WORK_PER_ROW } from "./halves.js";
import { formulasOf, type PlannedHalf, planHalf } from "./planning.js";

/** A printed program keeps the whole of its table. */
const MOST_ROWS = 2 ** 23;
/** The plain nest is easier to read, so it stands unless it takes this many steps for each row. */
const LEAST_GAIN = 4;

const TABLES: Readonly<Record<"js" | "c", (width: number) => string>> = {
  js: () => `// The table. Rows are numbered from 1, and each is linked to the one before it with the same key.
const rows = [{}];
const latestRows = new Map();
function addRow(key, values) {
  latestRows.set(key, rows.push({ values, earlier: firstRow(key) }) - 1);
}
const firstRow = (key) => latestRows.get(key) ?? 0;
const nextRow = (row) => rows[row].earlier;
const rowValue = (row, column) => rows[row].values[column];`,
  c: (
    width,
  ) => `// The table. Rows are numbered from 1, and each is linked to the one before it whose key has the same hash.
enum { WIDTH = ${width} };
struct Row { long long key, earlier, values[WIDTH]; };
static struct Row *rows;
static int latestRows[1 << 22];
static int *latestRowFor(long long key) { return &latestRows[(uint64_t)key * 0x9e3779b97f4a7c15u >> 42]; }
static void addRow(long long key, const long long *values) {
  static int count;
  count++;
  if ((count & (count - 1)) == 0) rows = realloc(rows, 2 * sizeof *rows * count);
  if (!rows) {
    fputs("There is no memory left for the table.\\n", stderr);
    exit(EXIT_FAILURE);
  }
  rows[count].key = key;
  rows[count].earlier = *latestRowFor(key);
  for (int column = 0; column < WIDTH; column++) rows[count].values[column] = values[column];
  *latestRowFor(key) = count;
}
static long long matchingRow(long long row, long long key) {
  while (row != 0 && rows[row].key != key) row = rows[row].earlier;
  return row;
}
static long long firstRow(long long key) { return matchingRow(*latestRowFor(key), key); }
static long long nextRow(long long row) { return matchingRow(rows[row].earlier, rows[row].key); }
static long long rowValue(long long row, int column) { return rows[row].values[column]; }`,
};

interface MeetingNest extends Nest {
  /** What fills the table. */
  prelude(name: "js" | "c", language: Language): Prelude;
}

/** The halves, if meeting is clearly quicker than a plain nest. */
export function halvesBeating(nest: Nest, presolved: Presolved): Halves | undefined {
  const halves = presolved.without?.has("meet") ? undefined : halvesOf(presolved, false);
  if (!halves || halves.tabled.size > MOST_ROWS) return undefined;
  return (LEAST_GAIN * halves.estimatedWork) / WORK_PER_ROW < nest.estimatedWork ? halves : undefined;
}

export function describeHalves({ tabled, sought, equation }: Halves): Reduction {
  const { problem } = tabled;
  const [first, second] = [tabled, sought].map((half) =>
    listed(half.problem.shown.map((id) => problem.variables[id].name)),
  );
  const text = `${printNode(problem, equation)} separates, so ${first} are tabled by their total, and looked up from ${second}`;
  return { rule: "meet", text };
}

function tablingLines({ plan, keys: [key], row: values }: PlannedHalf, name: "js" | "c", language: Language): string[] {
  const { printer, declare } = language;
  const { blocks, homes } = schedule(plan, [key, ...values], "read");
  const used = new Set<string>();
  for (const formula of homes.keys()) printer.names.set(formula, identifierFor(formula, used));
  const row = values.map((value) => printer.print(value, "number")).join(", ");
  const add = `addRow(${printer.print(key, "number")}, ${name === "js" ? `[${row}]` : `(const long long[]){${row}}`});`;
  const opening = statementLines(blocks[0].statements, printer, declare, "return;");
  const loops = nestLines(blocks.slice(1), printer, declare, [add]);
  return opening.length > 0 ? ["{", ...indented([...opening, ...loops]), "}"] : loops;
}

export function* meetingNest(presolved: Presolved, halves: Halves): Steps<MeetingNest> {
  const { problem } = presolved;
  const { variables } = problem;
  const table = Builder.continuing(problem);
  const tabled = yield* planHalf(halves.tabled, Wording);
  const sought = yield* planHalf(halves.sought, Wording);
  const { formulas } = sought;
  const columns = halves.tabled.problem.shown;

  const stage = sought.plan.stages.length + 1;
  const rowNumber = (operator: Formula["operator"], operands: Formula[], at?: number): Formula =>
    formulas.make(operator, "number", operands, [0, MOST_ROWS], { stage: at });
  const cursor = rowNumber("cursor", [], stage);
  cursor.name = "row";
  const first = rowNumber("firstRow", [sought.keys[0]]);
  const loop = { cursor, first, next: rowNumber("nextRow", [cursor]), most: MOST_ROWS, isGuess: false };
  const values = sought.plan.values.slice();
  for (const [column, id] of columns.entries()) {
    const { name, domain } = variables[id];
    values[id] = formulas.make(
      "rowValue",
      "number",
      [cursor, formulas.constant(column)],
      [lowest(domain), highest(domain)],
    );
    values[id].name = name;
  }
  const tested: NodeId[] = [];
  for (const id of halves.spanning.filter((node) => node !== halves.equation)) {
    const node = table.nodes[id];
    tested.push(isGlobal(node) ? yield* decompose(node, table) : id);
  }
  const stages = [
    ...sought.plan.stages,
    { variable: columns[0], loop, checks: formulasOf(tested, table.nodes, values, formulas) },
  ];
  const plan: Plan = {
    ...sought.plan,
    stages,
    values,
    shownLoops: stages.filter((each) => each.loop).length,
    reductions: [describeHalves(halves), ...tabled.plan.reductions, ...sought.plan.reductions],
  };
  return {
    ...(yield* outputsOf(presolved, { ...sought, plan })),
    plan,
    estimatedWork: halves.estimatedWork,
    mayRepeat: variables.some(({ domain }, id) => !isSingleton(domain) && !problem.shown.includes(id)),
    prelude: (name, language) => ({
      preamble: TABLES[name](columns.length),
      lines: tablingLines(tabled, name, language),
    }),
  };
}
