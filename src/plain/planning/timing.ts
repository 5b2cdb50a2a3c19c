// When a test can be made, while an array is filled in order: at the last item that it reads. A formula for that item is
// guessed from the test's own indices, and is used only if it is right for every turn of the test's loops.
import { compare, divide, extreme, minus, not, number, plus, times } from "../terms/build.js";
import { attempt, Evaluator, endOf } from "../terms/evaluate.js";
import { always, spanOf } from "../terms/spans.js";
import {
  type Clause,
  type Comparison,
  isComparison,
  isSame,
  type Piece,
  type Table,
  type Term,
  termsOf,
} from "../terms/term.js";
import { isFixed, mapClause, mentionsOf, readingsOf, substitution } from "../terms/walk.js";
import { isolate } from "./tests.js";

const MOST_GUESSES = 24;
const MOST_COMPARED = 6;

type Indices = readonly Term[];
export type Loop = Clause & { readonly kind: "for" };

export interface Moment {
  /** The moment is the latest of these items. */
  readonly items: readonly Indices[];
  /** Whether that is always the very item that is read last. */
  readonly isExact: boolean;
}

/** The turns of some loops that fall at the item that is being placed. */
interface Focus {
  readonly clauses: readonly Clause[];
  /** Puts the indices of that item in place of those of the loops that it settles. */
  readonly change: (term: Term) => Term;
}

/** Whether it can be computed for any values of its names. */
function isTotal(term: Term): boolean {
  if (term.kind === "number" || term.kind === "name") return true;
  return /^(sum|\*|min|max|[<>=!]=?)$/.test(term.kind) && "operands" in term && term.operands.every(isTotal);
}

export class Timing {
  private readonly ends: readonly (readonly [number, number])[];
  readonly current: Indices;

  /** `loops` go through the table's items. */
  constructor(
    private readonly table: Table,
    readonly loops: readonly Loop[],
  ) {
    this.ends = table.dimensions.map(({ first, last }) => [endOf(first), endOf(last)]);
    this.current = loops.map(({ name }) => name);
  }

  /** A moment by which all that the body reads of the table is placed. */
  momentOf({ clauses, body }: Piece): Moment {
    const readings = readingsOf(this.table, body);
    const end = [this.table.dimensions.map(({ last }) => last)];
    const guesses = this.guesses(readings);
    const scores = guesses.map(() => 0);
    const evaluator = new Evaluator();
    let lastOfAll = 0;
    let turns = 0;
    let least = 0;
    const finished = attempt(() =>
      evaluator.every(clauses, () => {
        const last = this.lastRead(readings, evaluator);
        for (const [at, items] of guesses.entries()) {
          if (scores[at] === Infinity) continue;
          const ranks = items.map((indices) =>
            attempt(() => this.rank(indices.map((index) => evaluator.value(index)))),
          );
          const rank = ranks.some((one) => one === undefined || one < 0) ? -Infinity : Math.max(...(ranks as number[]));
          scores[at] += rank >= Math.max(0, last) ? rank : Infinity;
        }
        lastOfAll = Math.max(lastOfAll, last);
        least += last;
        turns++;
        return true;
      }),
    );
    if (!finished || evaluator.isSpent) return { items: end, isExact: false };
    const overall = this.indicesAt(lastOfAll);
    guesses.push([overall]);
    scores.push(lastOfAll * turns);
    const best = Math.min(...scores);
    const isSure = readings.every(({ body: indices }) => indices.every(isFixed));
    return { items: guesses[scores.indexOf(best)], isExact: isSure && best === least };
  }

  /** Whether all that a term reads of the table comes before the current item. */
  isEarlier({ clauses, body }: Piece): boolean {
    const readings = readingsOf(this.table, body);
    if (readings.length === 0) return true;
    const evaluator = new Evaluator();
    const isBefore = (): boolean =>
      this.lastRead(readings, evaluator) < this.rank(this.current.map((index) => evaluator.value(index)));
    return attempt(() => evaluator.every([...this.loops, ...clauses], isBefore)) === true;
  }

  /** The index of the row of the last item that is read; minus infinity if none is. */
  lastRowRead(readings: readonly Piece<Indices>[], evaluator: Evaluator): number {
    const last = this.lastRead(readings, evaluator);
    return last < 0 ? -Infinity : evaluator.value(this.indicesAt(last)[0]);
  }

  /** The clauses, cut down to the turns whose moment is the current item. */
  focus(given: readonly Clause[], { items }: Moment): Focus {
    let clauses = [...given];
    let change = (term: Term): Term => term;
    const pairs =
      items.length > 1
        ? [[this.latest(items), this.position(this.current)]]
        : items[0].map((index, at) => [index, this.current[at]]);
    for (const [index, current] of pairs) {
      const equation = compare("==", change(index), current);
      const level = clauses.findLastIndex((clause) => clause.kind !== "if" && mentionsOf(equation).has(clause.name));
      const loop = clauses[level];
      const solved = loop?.kind === "for" && isolate(equation, (term) => mentionsOf(term).has(loop.name));
      if (!solved || solved.subject !== loop.name || solved.weight !== 1 || !isTotal(solved.rest)) {
        clauses.push(added(level < 0 ? compare("==", current, change(index)) : equation));
        continue;
      }
      const [earlier, settle] = [change, substitution([loop.name], [solved.rest])];
      change = (term) => settle(earlier(term));
      const within = [compare(">=", solved.rest, loop.first), compare("<=", solved.rest, loop.last)].map(added);
      clauses = clauses.flatMap((clause) => (clause === loop ? within : [mapClause(clause, settle)]));
    }
    return this.withoutBlocks({ clauses: tidied(clauses, this.loops), change });
  }

  /** A loop over blocks of equal length, of which only one holds the current item, gives way to a division. */
  private withoutBlocks({ clauses, change }: Focus): Focus {
    for (const [level, loop] of clauses.entries()) {
      for (const clause of loop.kind === "for" ? clauses.slice(level + 1) : []) {
        if (loop.kind !== "for" || clause.kind !== "if" || !clause.isAdded) continue;
        const bound = isolate(clause.condition, (term) => term === loop.name);
        if (bound?.relation !== "<=" || bound.weight === 1 || !isTotal(bound.rest)) continue;
        if (
          [...mentionsOf(bound.rest)].some((name) => name.role !== "constant" && !this.current.includes(name as Term))
        )
          continue;
        const block = divide("div", bound.rest, number(bound.weight));
        if (!always(compare("==", loop.name, block), [...this.loops, ...clauses])) continue;
        const settle = substitution([loop.name], [block]);
        const within = [compare(">=", block, loop.first), compare("<=", block, loop.last)].map(added);
        const left = clauses.flatMap((other) => (other === loop ? within : [mapClause(other, settle)]));
        return this.withoutBlocks({ clauses: tidied(left, this.loops), change: (term) => settle(change(term)) });
      }
    }
    return { clauses, change };
  }

  /** The clauses, cut down to the turns whose moment has come. `around` are those that they stand within. */
  past(clauses: readonly Clause[], { items }: Moment, around: readonly Clause[], relation: "<" | "<="): Clause[] {
    const [then, now] = [this.latest(items), this.position(this.current)];
    const isBound = relation === "<" && this.current.length === 1;
    const isPast = isBound ? compare("<=", then, plus(now, -1)) : compare(relation, then, now);
    return tidied([...clauses, added(isPast)], [...this.loops, ...around]);
  }

  private position(indices: Indices): Term {
    const widths = this.table.dimensions.map(({ first, last }) => plus(minus(last, first), 1));
    return indices.reduce((before, index, level) => plus(times(before, widths[level]), index));
  }

  private latest(items: readonly Indices[]): Term {
    return extreme(
      "max",
      items.map((indices) => this.position(indices)),
    );
  }

  /** How many items come before this one; -1 if there is no such item. */
  private rank(indices: readonly number[]): number {
    let rank = 0;
    for (const [level, [first, last]] of this.ends.entries()) {
      if (indices[level] < first || indices[level] > last) return -1;
      rank = rank * (last - first + 1) + indices[level] - first;
    }
    return rank;
  }

  private indicesAt(rank: number): Indices {
    let rest = rank;
    const indices = this.ends.toReversed().map(([first, last]) => {
      const index = first + (rest % (last - first + 1));
      rest = Math.floor(rest / (last - first + 1));
      return number(index);
    });
    return indices.reverse();
  }

  /** An index that depends on unknowns is taken at its greatest. One that is out of range is never read. */
  private lastRead(readings: readonly Piece<Indices>[], evaluator: Evaluator): number {
    let last = -1;
    for (const { clauses, body } of readings) {
      const greatest = (index: Term, level: number): number =>
        isFixed(index) ? evaluator.value(index) : Math.min(spanOf(index).max, this.ends[level][1]);
      const known = clauses.filter((clause) => termsOf(clause).every(isFixed));
      const note = (): boolean => {
        last = Math.max(last, this.rank(body.map(greatest)));
        return true;
      };
      if (!attempt(() => evaluator.every(known, note))) return this.rank(this.ends.map(([, end]) => end));
    }
    return last;
  }

  private guesses(readings: readonly Piece<Indices>[]): (readonly Indices[])[] {
    const lasts = this.table.dimensions.map(({ last }) => last);
    const atEnd = ({ clauses, body }: Piece<Indices>, end: "first" | "last"): Indices =>
      body.map((given, level) => {
        const index = clauses.reduceRight((term, clause) => {
          if (clause.kind === "if") return term;
          return substitution([clause.name], [clause.kind === "let" ? clause.value : clause[end]])(term);
        }, given);
        return isFixed(index) ? index : lasts[level];
      });
    const distinct = (all: readonly Indices[]): Indices[] =>
      all.filter(
        (one, at) => all.findIndex((other) => one.every((index, level) => isSame(index, other[level]))) === at,
      );
    const sample = readings.slice(-MOST_GUESSES);
    const latest = distinct(sample.map((reading) => atEnd(reading, "last")));
    const clamped = latest.map((indices) => indices.map((index, level) => extreme("min", [index, lasts[level]])));
    const singles = distinct([...latest, ...sample.map((reading) => atEnd(reading, "first")), lasts, ...clamped]);
    return [
      ...singles.map((indices) => [indices]),
      ...(latest.length > 1 && latest.length <= MOST_COMPARED ? [latest] : []),
    ];
  }
}

function added(condition: Term): Clause {
  const [left, right] = isComparison(condition.kind) && "operands" in condition ? condition.operands : [];
  // It reads better as `i >= 2` than as `i - 1 >= 1`.
  const offset = left?.kind === "sum" && right.kind === "number" ? left.offset : 0;
  const moved =
    offset === 0 ? condition : compare(condition.kind as Comparison, plus(left, -offset), plus(right, -offset));
  return { kind: "if", condition: moved, isAdded: true };
}

/** The tighter of two bounds, without the choice if it always goes one way. */
export function tighter(kind: "min" | "max", old: Term, bound: Term, around: readonly Clause[]): Term {
  const relation = kind === "min" ? "<=" : ">=";
  if (always(compare(relation, bound, old), around)) return bound;
  return always(compare(relation, old, bound), around) ? old : extreme(kind, [old, bound]);
}

/** Each added condition is dropped, or made a loop's bound, or else moved as far out as it can go. */
function tidied(given: readonly Clause[], around: readonly Clause[]): Clause[] {
  const clauses: Clause[] = [];
  for (const clause of given) {
    if (clause.kind !== "if" || !clause.isAdded) {
      if (clause.kind !== "if" || !always(clause.condition, [...around, ...clauses])) clauses.push(clause);
      continue;
    }
    const { condition } = clause;
    if (always(condition, [...around, ...clauses])) continue;
    const level = clauses.findLastIndex((outer) => outer.kind !== "if" && mentionsOf(condition).has(outer.name));
    const loop = clauses[level];
    const bound = loop?.kind === "for" && isolate(condition, (term) => mentionsOf(term).has(loop.name));
    if (!isTotal(condition)) clauses.push(clause);
    else if (bound && bound.subject === loop.name && bound.weight === 1 && /[<>]=/.test(bound.relation)) {
      const outer = [...around, ...clauses.slice(0, level)];
      clauses[level] =
        bound.relation === "<="
          ? { ...loop, last: tighter("min", loop.last, bound.rest, outer) }
          : { ...loop, first: tighter("max", loop.first, bound.rest, outer) };
    } else {
      let place = level + 1;
      while (clauses[place]?.kind === "if" && "isAdded" in clauses[place]) place++;
      clauses.splice(place, 0, clause);
    }
  }
  // A condition is idle if the loop after it has no turn where it fails.
  return clauses.filter((clause, level) => {
    const next = clauses[level + 1];
    if (clause.kind !== "if" || !clause.isAdded || next?.kind !== "for" || !termsOf(next).every(isTotal)) return true;
    const failing: Clause = { kind: "if", condition: not(clause.condition) };
    return !always(compare("<", next.last, next.first), [...around, ...clauses.slice(0, level), failing]);
  });
}
