// FlatZinc names every intermediate result. The engines do better on expressions, so a definition takes its variable's
// place wherever nothing is lost by that.
import { containsAll, type Domain, highest, intersect, interval, lowest } from "../model/domain.js";
import type { Node } from "../model/problem.js";
import { type Ranges, rangeOf } from "../presolve/bounds/ranges.js";
import { type Draft, type DraftId, type DraftVariable, NO_TERM } from "./draft.js";

/** A longer sum that is used more than once keeps its variable, or each use would add it up again. */
const MOST_TERMS_REPEATED = 1;
/** A definition whose range is wider than its variable's by more than this factor would loosen all that is built on it. */
const MOST_WIDENING = 2;

const [UNSEEN, OPEN, DONE] = [0, 1, 2];

/** Decides which variables give way to their definitions, and marks the others as kept. */
export class Inlining {
  /** The terms that are not variables, each after all that it depends on through replaced variables. */
  readonly order: DraftId[] = [];
  /** By term: the kept variable or other node that it comes to. */
  readonly replacements: Int32Array;
  /** The replaced variables whose domains say more than their definitions do. */
  readonly narrower: DraftId[] = [];
  private readonly draft: Draft;
  private readonly ranges: Ranges;
  private readonly states: Uint8Array;
  /** By term: how many terms it has as a flattened sum. */
  private readonly lengths: Float64Array;
  private readonly pending: DraftId[] = [];

  constructor(draft: Draft) {
    const { variables } = draft;
    this.draft = draft;
    this.replacements = new Int32Array(variables.length);
    this.states = new Uint8Array(variables.length);
    this.lengths = new Float64Array(variables.length).fill(1);
    this.ranges = {
      min: variables.map((variable) => (variable ? lowest(variable.domain) : 0)),
      max: variables.map((variable) => (variable ? highest(variable.domain) : 0)),
    };
    for (let term = 0; term < variables.length; term++) {
      const variable = variables[term];
      this.replacements[term] = term;
      if (variable?.definition === NO_TERM) variable.isKept = true;
      if (variable?.isKept) this.states[term] = DONE;
    }
    // A walk that starts at a variable meets any cycle at a variable, where it can be cut.
    for (let term = 0; term < variables.length; term++) if (variables[term]) this.visit(term);
    for (let term = 0; term < variables.length; term++) this.visit(term);
  }

  /** A kept variable's domain, within the range of its definition. Never empty. */
  domainOf({ domain, definition }: DraftVariable): Domain {
    if (definition === NO_TERM) return domain;
    const common = intersect(domain, interval(this.ranges.min[definition], this.ranges.max[definition]));
    return common.length > 0 ? common : domain;
  }

  /** Depth first, with its own stack: chains of definitions are as long as the file. */
  private visit(root: DraftId): void {
    const { pending, states, draft } = this;
    if (states[root] === UNSEEN) pending.push(root);
    while (pending.length > 0) {
      const term = pending[pending.length - 1];
      const variable = draft.variables[term];
      if (states[term] === UNSEEN) {
        states[term] = OPEN;
        if (variable) this.reach(variable.definition);
        else for (const operand of draft.nodes[term].operands) this.reach(operand);
        continue;
      }
      pending.pop();
      if (states[term] === DONE) continue;
      states[term] = DONE;
      if (variable) this.decide(term, variable);
      else this.measure(term, draft.nodes[term]);
    }
  }

  private reach(term: DraftId): void {
    if (this.states[term] === UNSEEN) this.pending.push(term);
    else if (this.states[term] === OPEN) this.draft.keep(term);
  }

  private measure(term: DraftId, node: Node): void {
    const range = rangeOf(node, this.ranges);
    this.ranges.min[term] = range[0];
    this.ranges.max[term] = range[1];
    if (node.kind === "sum") this.lengths[term] = node.operands.reduce((total, part) => total + this.lengths[part], 0);
    else if (node.kind === "constant") this.lengths[term] = 0;
    this.order.push(term);
  }

  private decide(term: DraftId, variable: DraftVariable): void {
    const { ranges, lengths } = this;
    const { definition, domain } = variable;
    const min = ranges.min[definition];
    const max = ranges.max[definition];
    const isNarrower = !containsAll(domain, min, max) && !this.picksWithin(definition, domain);
    const isTooLoose = max - min + 1 > MOST_WIDENING * (highest(domain) - lowest(domain) + 1);
    variable.isKept ||=
      (this.draft.uses[term] > 1 && lengths[definition] > MOST_TERMS_REPEATED) ||
      (isNarrower && (variable.guardsOperation || isTooLoose || this.draft.isBoolean(term)));
    if (variable.isKept) {
      ranges.min[term] = lowest(this.domainOf(variable));
      ranges.max[term] = highest(this.domainOf(variable));
      return;
    }
    if (isNarrower) this.narrower.push(term);
    this.replacements[term] = this.replacements[definition];
    ranges.min[term] = min;
    ranges.max[term] = max;
    lengths[term] = lengths[definition];
  }

  /** Whether a term is an element of an array whose items all lie in a domain, which may have holes between them. */
  private picksWithin(term: DraftId, domain: Domain): boolean {
    const { kind, operands } = this.draft.nodes[term];
    const { min, max } = this.ranges;
    return (
      kind === "element" && operands.every((item, index) => index === 0 || containsAll(domain, min[item], max[item]))
    );
  }
}
