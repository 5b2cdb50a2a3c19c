// Arrays that describe the steps of one process, such as a state and a move, are filled side by side: the first row of
// each, then the second of each. One after another, no test between them could be made until the first was full.
import type { Test, Unknown } from "../puzzle.js";
import { linear } from "../terms/build.js";
import { attempt, Evaluator } from "../terms/evaluate.js";
import { loopOver } from "../terms/spans.js";
import type { Table, Term } from "../terms/term.js";
import { mentionsOf, readingsOf } from "../terms/walk.js";
import { isolate } from "./tests.js";
import { Timing } from "./timing.js";

export function tablesIn({ body }: Test): Table[] {
  return [...mentionsOf(body)].filter((mention) => mention.kind === "table").filter(({ role }) => role === "unknown");
}

/** The arrays that a test reads, if it has a loop whose index, give or take a number, is the row of each reading. */
function steppedBy(test: Test): Table[] {
  const tables = tablesIn(test);
  if (tables.length < 2) return [];
  const rows = tables.flatMap((table) => readingsOf(table, test.body)).map(({ body }) => linear(body[0]));
  const follows = (name: Term): boolean =>
    rows.every(({ operands, weights }) => operands.length === 1 && operands[0] === name && weights[0] === 1);
  return test.clauses.some((clause) => clause.kind === "for" && follows(clause.name)) ? tables : [];
}

/** The unknowns in groups that are filled side by side. Within one, the arrays that equations give come last. */
export function inSteps(unknowns: readonly Unknown[], tests: readonly Test[]): Unknown[][] {
  const leaders = new Map(unknowns.map(({ holder }) => [holder, holder]));
  const given = new Set<Unknown["holder"]>();
  for (const test of tests) {
    const tables = steppedBy(test);
    const joined = tables.map((table) => leaders.get(table));
    for (const [holder, leader] of joined.length > 0 ? leaders : [])
      if (joined.includes(leader)) leaders.set(holder, tables[0]);
    for (const table of test.body.kind === "==" ? tables : []) {
      const isItem = (term: Term): boolean => term.kind === "item" && term.table === table;
      const sides = "operands" in test.body ? test.body.operands : [];
      if (sides.some(isItem) || isolate(test.body, isItem)) given.add(table);
    }
  }
  return Array.from(new Set(leaders.values()), (leader) =>
    unknowns
      .filter(({ holder }) => leaders.get(holder) === leader)
      .sort((left, right) => Number(given.has(left.holder)) - Number(given.has(right.holder))),
  );
}

/** Of the arrays of one group, in their order: the one that holds the last item that a test reads, if it is always the same. */
export function readLast(test: Test, tables: readonly Table[]): Table | undefined {
  const evaluator = new Evaluator();
  const rowsRead = tables.map((table) => {
    const loops = table.dimensions.map((ends) => loopOver("", ends));
    const [timing, readings] = [new Timing(table, loops), readingsOf(table, test.body)];
    return () => timing.lastRowRead(readings, evaluator);
  });
  let owner: Table | undefined;
  const isSteady = (): boolean => {
    const rows = rowsRead.map((read) => read());
    const last = tables[rows.lastIndexOf(Math.max(...rows))];
    owner ??= last;
    return owner === last;
  };
  return attempt(() => evaluator.every(test.clauses, isSteady)) ? owner : undefined;
}
