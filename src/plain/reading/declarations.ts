// What a model declares and shows, whether it was written as text or built in the library.
import { type Domain, highest, lowest, sizeOf as sizeOfDomain, valuesOf } from "../../model/domain.js";
import { Choice, Condition, Expression } from "../../model/expression.js";
import { TRUTHS } from "../../model/line.js";
import type { Model } from "../../model/model.js";
import type { Shown } from "../../model/shown.js";
import type { Goal, Output, Test, Unknown } from "../puzzle.js";
import { and, compare, divide, is, number, or, times, ZERO } from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import { loopOver, spanOf } from "../terms/spans.js";
import { type Ends, type Name, refuse, type Span, type Table, type Term } from "../terms/term.js";
import { guardOf, leavesOf } from "./sequences.js";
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

/** Gathers a puzzle's parts. */
export class Declarations {
  readonly unknowns: Unknown[] = [];
  readonly tests: Test[] = [];
  readonly goals: Goal[] = [];
  /** Each of the model's unknowns as a term. */
  readonly terms: Map<Expression, Term> = new Map();

  constructor(
    private readonly model: Model,
    private readonly place: Place,
    /** The values of an unknown that the program is to try. */
    private readonly valuesToTry: (unknown: Expression) => Span,
  ) {}

  require(label: string, body: Term): void {
    if (!is(body, 1)) this.tests.push({ label, clauses: [], body });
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
    const end = (at: number, term: Term | undefined): Term => (term && constantOf(term) === at ? term : number(at));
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
      const first = constantOf(value.first) as number;
      for (const [position, part] of (shown as Shown[]).entries())
        this.register(part, value.at(number(first + position)));
    }
  }

  /** An assignment that leaves an objective undefined is no solution. */
  aim(sense: Goal["sense"], value: Value): void {
    const { term, guard, denominator } = scalarOf(value);
    this.require("the objective has a value", guard);
    const { min, max } = spanOf(denominator);
    if (min === max && min > 0) this.goals.push({ term, sense });
    else {
      // Two fractions with denominators up to D differ by at least 1/D², so these whole numbers are ordered as they are.
      const steps = number(2 * Math.max(-min, max) ** 2);
      this.goals.push({ term: divide("div", times(steps, term), denominator), sense });
    }
  }

  /** How to print a value. `samples` are what the model shows for it, which tell numbers from names. */
  show(label: string, value: Value, sample: Shown): Output {
    this.require(`${label} has a value`, guardOf(leavesOf([value], this.place)));
    return this.output(value, [sample]);
  }

  private output(value: Value, samples: readonly Shown[]): Output {
    if (value.kind === "sequence") {
      const rows = samples as readonly (readonly Shown[])[];
      const { items } = value;
      if (items) {
        const column = (position: number): Shown[] => rows.map((row) => row[position]);
        return { kind: "list", items: items.map((item, position) => this.output(item, column(position))) };
      }
      if (rows.every((row) => row.length === 0)) return { kind: "list", items: [] };
      const loop = loopOver("", value);
      const item = this.place.within([loop], () => this.output(value.at(loop.name), rows.flat()));
      return { ...loop, kind: "loop", item };
    }
    const namesOf = (shown: Shown): Names | undefined =>
      shown instanceof Choice ? shown.names : shown instanceof Condition ? TRUTHS : undefined;
    const names = namesOf(samples[0]);
    if (samples.some((other) => namesOf(other) !== names)) refuse("print an array that mixes numbers and names");
    const { term, denominator } = scalarOf(value);
    return { kind: "value", term, names, denominator: constantOf(denominator) === 1 ? undefined : denominator };
  }
}
