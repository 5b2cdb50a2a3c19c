// What a model declares and shows, whether it was written as text or built in the library.
import { type Domain, highest, lowest, sizeOf as sizeOfDomain, valuesOf } from "../../model/domain.js";
import { Choice, Condition, Expression } from "../../model/expression.js";
import { TRUTHS } from "../../model/line.js";
import type { Model } from "../../model/model.js";
import type { Shown } from "../../model/shown.js";
import type { Goal, Output, Test, Unknown } from "../puzzle.js";
import { and, choose, compare, divide, is, number, or, times, ZERO } from "../terms/build.js";
import { constantOf, endOf } from "../terms/evaluate.js";
import { loopOver, spanOf } from "../terms/spans.js";
import { type Ends, type Name, refuse, type Span, type Table, type Term } from "../terms/term.js";
import { guardOf, leavesOf, unpacked } from "./sequences.js";
import { constantTable, type Names, type Place, type Scalar, scalar, scalarOf, type Value, viewOf } from "./values.js";

/** More values than this are not listed, but tested for. */
const MOST_LISTED = 1000;

export function expressionsIn(shown: Shown): Expression[] {
  return shown instanceof Expression ? [shown] : Object.values(shown).flatMap(expressionsIn);
}

export function isWithin(term: Term, domain: Domain): Term {
  const runs: Term[] = [];
  for (let at = 0; at < domain.length; at += 2) {
    const [min, max] = domain.slice(at, at + 2);
    const ends = [min, max].map((end, side) => Number.isFinite(end) && compare(side ? "<=" : ">=", term, number(end)));
    runs.push(min === max ? compare("==", term, number(min)) : and(ends.filter((end) => end !== false)));
  }
  return or(runs);
}

/** Whether it is cheap enough to be worked out at each turn of a loop. */
function isBrief(term: Term): boolean {
  if (term.kind === "fold" || term.kind === "helper" || term.kind === "call") return false;
  return !("operands" in term) || term.operands.every(isBrief);
}

function namesOf(shown: Shown): Names | undefined {
  return shown instanceof Choice ? shown.names : shown instanceof Condition ? TRUTHS : undefined;
}

/** Gathers a puzzle's parts. */
export class Declarations {
  readonly unknowns: Unknown[] = [];
  readonly tests: Test[] = [];
  readonly goals: Goal[] = [];
  /** Each of the model's unknowns as a term. */
  readonly terms: Map<Expression, Term> = new Map();
  private readonly required: Set<Term> = new Set();

  constructor(
    private readonly model: Model,
    private readonly place: Place,
    /** The values of an unknown that the program is to try. */
    private readonly valuesToTry: (unknown: Expression) => Span,
  ) {}

  require(label: string, body: Term): void {
    if (!is(body, 1) && !this.required.has(body)) this.tests.push({ label, clauses: [], body });
    this.required.add(body);
  }

  /** `written` are the ends of its range, as the text has them. `enums` index its dimensions. */
  declare(text: string, dimensions: readonly Ends[], enums: readonly (Names | undefined)[], written?: Ends): Value {
    const shown = this.model.named.get(text) as Shown;
    const cells = expressionsIn(shown);
    const [sample] = cells;
    const domain = sample ? (this.model.unknowns.get(sample)?.domain as Domain) : [0, 0];
    const min = cells.reduce((least, cell) => Math.min(least, this.valuesToTry(cell).min), sample ? Infinity : 0);
    const max = cells.reduce((most, cell) => Math.max(most, this.valuesToTry(cell).max), sample ? -Infinity : 0);
    const span = min <= max ? { min, max } : { min: 0, max: 0 };
    const common = { text, role: "unknown", isDeclared: true, ...span } as const;
    const holder: Name | Table =
      dimensions.length > 0 ? { kind: "table", dimensions, ...common } : { kind: "name", ...common };
    const names = sample instanceof Choice ? sample.names : undefined;
    const leaf = (term: Term): Scalar => ({ ...scalar(term), names });
    const value = holder.kind === "table" ? viewOf(holder, leaf, enums) : leaf(holder);
    if (!sample) return value;

    this.register(shown, value);
    if (min > max) this.require(`${text} has a value`, ZERO);
    const end = (at: number, term: Term | undefined): Term =>
      term && isBrief(term) && constantOf(term) === at ? term : number(at);
    const hasGaps = domain.length > 2;
    const isListed =
      hasGaps && sizeOfDomain(domain) <= MOST_LISTED && min === lowest(domain) && max === highest(domain);
    const listed = isListed ? valuesOf(domain).map(number) : undefined;
    const values =
      listed && constantTable(`${text}_values`, listed, [{ first: ZERO, last: number(listed.length - 1) }]);
    this.unknowns.push({ holder, first: end(span.min, written?.first), last: end(span.max, written?.last), values });
    if (hasGaps && !isListed) {
      for (const { clauses, body } of leavesOf([value], this.place))
        this.tests.push({ label: `the values of ${text}`, clauses, body: isWithin(body.term, domain) });
    }
    return value;
  }

  private register(shown: Shown, value: Value): void {
    if (value.kind === "scalar") this.terms.set(shown as Expression, value.term);
    else {
      const first = endOf(value.first);
      for (const [position, part] of (shown as Shown[]).entries())
        this.register(part, value.at(number(first + position)));
    }
  }

  /** An assignment that leaves an objective undefined is no solution. */
  aim(sense: Goal["sense"], value: Value): void {
    const { term, guard, denominator } = scalarOf(value);
    this.require("the objective has a value", guard);
    const { min, max } = spanOf(denominator);
    // Two fractions with denominators up to D differ by at least 1/D², so these whole numbers are ordered as they are.
    const inSteps = (): Term => divide("div", times(number(2 * Math.max(-min, max) ** 2), term), denominator);
    // Parts of an objective are computed early, which is safe only if it has a value everywhere.
    this.goals.push({ term: choose(guard, min === max && min > 0 ? term : inSteps(), ZERO), sense });
  }

  /** How to print a value. `samples` are what the model shows for it, which tell numbers from names. */
  show(label: string, value: Value, sample: Shown): Output {
    this.require(`${label} has a value`, guardOf(leavesOf([value], this.place)));
    return this.output(value, [sample]);
  }

  private output(value: Value, samples: readonly Shown[]): Output {
    if (value.kind === "sequence") {
      const rows = samples as readonly (readonly Shown[])[];
      // Numbers and names are printed in different ways, so no loop can print a mixture.
      const isMixed = rows.length === 1 && new Set(expressionsIn(rows[0]).map(namesOf)).size > 1;
      const items = value.items ?? (isMixed ? rows[0].map((_, position) => unpacked(value, position)) : undefined);
      if (items) {
        const column = (position: number): Shown[] => rows.map((row) => row[position]);
        return { kind: "list", items: items.map((item, position) => this.output(item, column(position))) };
      }
      if (rows.every((row) => row.length === 0)) return { kind: "list", items: [] };
      const loop = loopOver("", value);
      const item = this.place.within([loop], () => this.output(value.at(loop.name), rows.flat()));
      return { ...loop, kind: "loop", item };
    }
    const names = namesOf(samples[0]);
    if (samples.some((other) => namesOf(other) !== names)) refuse("print an array that mixes numbers and names");
    const { term, denominator } = scalarOf(value);
    return { kind: "value", term, names, denominator: constantOf(denominator) === 1 ? undefined : denominator };
  }
}
