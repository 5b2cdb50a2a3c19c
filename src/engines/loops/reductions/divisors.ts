// Divisors: where an equation makes one value a divisor of another, the loop over the later of the two leaps from one
// divisor, or from one multiple, to the next. It need only land on every solution, because the equation is still tested.
import { sizeOf } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import { type Divisibility, divisibilitiesOf } from "../../../presolve/bounds/divisors.js";
import type { Formula } from "../plan.js";
import { type Source, type Span, walking } from "../planning/loop-shapes.js";
import { combineRows, type Row, rowOf, weightIn, without } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";

/** A leap costs about this many plain steps. */
const STEPS_PER_LEAP = 2;
/** The multiples of a small divisor may outnumber the values that a plain loop takes, but by no more than this. */
const MOST_LOSS = 8;

/** One of the two rows is the variable plus `shift`, and the other is `known` before its loop. */
interface Walk {
  readonly shift: Formula;
  readonly known: Formula;
}

function walkOver(variable: NodeId, own: Row, other: Row, workspace: Workspace): Walk | undefined {
  // Signs make no difference to what divides what.
  const weight = weightIn(own, variable);
  const rest = combineRows(weight, without(own, variable));
  const isEarlier = (atom: NodeId): boolean => workspace.stageOf(atom) < workspace.stageOf(variable);
  if (weight * weight !== 1n || ![...rest.terms.keys(), ...other.terms.keys()].every(isEarlier)) return undefined;
  const value = workspace.valueOf(other);
  return { shift: workspace.valueOf(rest), known: value.min < 0 ? workspace.formulas.apply("abs", value) : value };
}

/**
 * The next divisor from `d` on has a cofactor of at most `k div d`, and so is at least `k` over that, rounded up. Below the
 * root of `k` that is every number, and above it one for each cofactor. Everything divides 0, and nothing is skipped then.
 */
function divisors(span: Span, { shift, known }: Walk): ReturnType<typeof walking> {
  const { formulas } = span;
  const one = formulas.constant(1);
  const less = (value: Formula, offset: number): Formula =>
    formulas.sum(
      [
        [1, value],
        [-1, shift],
      ],
      offset,
    );
  const greatest = formulas.apply("choose", formulas.apply("lessEqual", one, known), less(known, 0), span.last);
  return walking({ ...span, last: formulas.extreme("min", [span.last, greatest]) }, (from) => {
    const divisor = formulas.sum([
      [1, from],
      [1, shift],
    ]);
    const over = (dividend: Formula, by: Formula): Formula =>
      formulas.apply("divide", dividend, formulas.extreme("max", [by, one]));
    const leap = formulas.apply("max", from, less(over(formulas.plus(known, -1), over(known, divisor)), 1));
    return formulas.apply("choose", formulas.apply("lessEqual", one, divisor), leap, from);
  });
}

function multiples(span: Span, { shift, known }: Walk): ReturnType<typeof walking> {
  const { formulas } = span;
  const step = formulas.extreme("max", [known, formulas.constant(1)]);
  return walking(span, (from) => {
    const lack = formulas.sum([
      [-1, from],
      [-1, shift],
    ]);
    return formulas.sum([
      [1, from],
      [1, formulas.make("modulo", "number", [lack, step], [0, step.max - 1])],
    ]);
  });
}

export class Divisors {
  private readonly workspace: Workspace;
  private readonly known: Divisibility[];

  constructor(workspace: Workspace) {
    const { table, problem } = workspace.facts;
    this.workspace = workspace;
    const constraints = workspace.facts.allows("divisors") ? problem.constraints : [];
    this.known = constraints.flatMap(({ node }) => divisibilitiesOf(node, table.nodes, table));
  }

  /** The loop that takes the fewest leaps, if that beats going through the domain in steps of `step`. */
  walk(span: Span, variable: NodeId, step: number): Source | undefined {
    const { workspace } = this;
    const width = span.last.max - span.first.min;
    const steps = sizeOf(span.domain) / step;
    let fewest = steps / STEPS_PER_LEAP;
    let best: { source: Source; words: () => string } | undefined;
    for (const { divisor, multiple } of this.known) {
      const isDivisor = divisor.operands.includes(variable);
      if (!isDivisor && !multiple.operands.includes(variable)) continue;
      const [own, other] = (isDivisor ? [divisor, multiple] : [multiple, divisor]).map(rowOf);
      const walk = walkOver(variable, own, other, workspace);
      if (!walk || walk.known.max === 0) continue;
      if (!isDivisor && width / Math.max(walk.known.min, 1) > MOST_LOSS * steps) continue;
      const leaps = isDivisor ? 2 * Math.sqrt(walk.known.max) : (2 * width) / (walk.known.min + walk.known.max + 1);
      const source = (isDivisor ? divisors : multiples)(span, walk);
      const { first, next, last } = source.loop;
      if (leaps >= fewest || !first.isExact || !next.isExact || !last?.isExact) continue;
      fewest = leaps;
      const relation = isDivisor ? "divisor" : "multiple";
      best = {
        source,
        words: () => `${workspace.wording.row(own)} is a ${relation} of ${workspace.wording.row(other)}`,
      };
    }
    if (best) workspace.note("divisors", variable, (name) => `${best.words()}, so the loop over ${name} leaps ahead`);
    return best?.source;
  }
}
