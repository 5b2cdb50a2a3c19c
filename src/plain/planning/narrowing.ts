// The tests that compare an array's next item with those before it become the ends of the loop over its values.
import { nested, noted, type Statement } from "../program.js";
import type { Test } from "../puzzle.js";
import { compare, extreme, minus, plus } from "../terms/build.js";
import { always, nameOver } from "../terms/spans.js";
import { type Clause, isSame, type Term, termsOf } from "../terms/term.js";
import { boundsOf } from "./bounds.js";
import type { Stage } from "./stage.js";
import { isolate } from "./tests.js";
import { type Timing, tighter } from "./timing.js";

interface Narrowing {
  readonly statements: Statement[];
  readonly first: Term;
  readonly last: Term;
  /** The tests that are still to be made. */
  readonly left: Test[];
  /** Whether no item is less than the one before it. */
  readonly isAscending: boolean;
}

export function narrow(tests: readonly Test[], stage: Stage, item: Term, timing: Timing): Narrowing {
  const { unknown } = stage;
  const ends = { first: unknown.first, last: unknown.last };
  const [declarations, changes, left]: [Statement[], Statement[], Test[]] = [[], [], []];
  let isAscending = false;
  for (const test of tests) {
    const { clauses, label } = test;
    const isolated = clauses.every(({ kind }) => kind === "if") && isolate(test.body, (term) => isSame(term, item));
    const isKnown = isolated && !stage.isAboutBest(test) && timing.isEarlier({ clauses, body: isolated.rest });
    const rule = isolated && isolated.relation === "==" ? "eliminate" : "narrow";
    const bounds = isKnown && !unknown.values && stage.uses(rule) ? boundsOf(isolated) : undefined;
    if (!bounds?.areEnough) left.push(test);
    if (!bounds) continue;

    const around = [...timing.loops, ...clauses];
    const note = `${rule}: ${label}`;
    const assignments = (["first", "last"] as const).flatMap((end): (Statement & { kind: "assign" })[] => {
      const bound = bounds[end];
      if (!bound) return [];
      const kind = end === "first" ? "max" : "min";
      const tightest = tighter(kind, unknown[end], bound, around);
      if (tightest === unknown[end]) return [];
      // An earlier test may have moved the end any distance.
      const value = ends[end] === unknown[end] ? tightest : extreme(kind, [ends[end], bound]);
      if (ends[end] === unknown[end]) {
        const name = nameOver(end, unknown.holder, "state");
        ends[end] = name;
        const start = clauses.length === 0 ? { value, note } : { value: unknown[end] };
        declarations.splice(end === "first" ? 0 : 1, 0, { kind: "declare", name, ...start, isMutable: true });
        if (clauses.length === 0) return [];
      }
      return [{ kind: "assign", targets: [ends[end]], value }];
    });
    const [one, other] = assignments;
    const merged =
      other && isSame(one.value, other.value) ? [{ ...one, targets: [ends.first, ends.last] }] : assignments;
    if (one) changes.push(...noted(note, nested(clauses, merged)));
    isAscending ||= bounds.first !== undefined && followsPrevious(bounds.first, clauses, item, timing);
  }
  return { statements: [...declarations, ...changes], ...ends, left, isAscending };
}

function followsPrevious(bound: Term, clauses: readonly Clause[], item: Term, { loops }: Timing): boolean {
  const [{ name, first }] = loops;
  if (loops.length > 1 || item.kind !== "item") return false;
  const gap = minus(bound, { ...item, operands: [plus(name, -1)] });
  const later: Clause[] = [...loops, { kind: "if", condition: compare(">", name, first) }];
  return gap.kind === "number" && gap.value >= 0 && clauses.flatMap(termsOf).every((part) => always(part, later));
}
