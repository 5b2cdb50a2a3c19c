// The values of the terms that are known before the search, by running their loops.
import { holds } from "./build.js";
import { HELPERS } from "./helpers.js";
import { type Clause, type Data, isComparison, type Name, refuse, type Term, type TermOf } from "./term.js";

/** Thrown where a term has no value here. It is made once, since it is thrown often. */
const NO_VALUE: unique symbol = Symbol("no value");

/** Undefined if `compute` meets a term that has no value here, or takes too long. */
export function attempt<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (thrown) {
    if (thrown === NO_VALUE) return undefined;
    throw thrown;
  }
}

function fail(): never {
  throw NO_VALUE;
}

/** Long evaluations share an allowance, a second or two's worth. What is not proved within it is tested by the program. */
const MOST_STEPS = 30_000_000;
const FREE_STEPS = 2000;
let sharedSteps = MOST_STEPS;

/** Each program begins with the whole allowance, so that it does not depend on those written before it. */
export function renewAllowance(): void {
  sharedSteps = MOST_STEPS;
}

export class Evaluator {
  readonly indices: Map<Name, number> = new Map();
  private steps = 0;
  /** Whether it has given up for want of steps. */
  isSpent = false;

  /** Whether `test` holds for each way to meet the clauses. */
  every(clauses: readonly Clause[], test: () => boolean, from = 0): boolean {
    const clause = clauses[from];
    if (!clause) return test();
    if (clause.kind === "if") return !this.value(clause.condition) || this.every(clauses, test, from + 1);
    const first = this.value(clause.kind === "for" ? clause.first : clause.value);
    const last = clause.kind === "for" ? this.value(clause.last) : first;
    for (let index = first; index <= last; index++) {
      this.step();
      this.indices.set(clause.name, index);
      if (!this.every(clauses, test, from + 1)) return false;
    }
    return true;
  }

  value(term: Term): number {
    this.step();
    const value = this.compute(term);
    return Number.isSafeInteger(value) ? value + 0 : fail();
  }

  items({ pieces }: TermOf<"fold">): number[] {
    const items: number[] = [];
    for (const { clauses, body } of pieces) this.every(clauses, () => items.push(this.value(body)) > 0);
    return items;
  }

  private step(): void {
    this.isSpent ||= ++this.steps > FREE_STEPS && (this.steps > MOST_STEPS / 2 || --sharedSteps < 0);
    if (this.isSpent) fail();
  }

  private compute(term: Term): number {
    if (term.kind === "number") return term.value;
    if (term.kind === "name") return term.role === "constant" ? term.min : (this.indices.get(term) ?? fail());
    if (term.kind === "fold") return this.fold(term);
    const { operands } = term;
    switch (term.kind) {
      case "and":
      case "guarded":
        return Number(operands.every((operand) => this.value(operand)));
      case "or":
        return Number(operands.some((operand) => this.value(operand)));
      case "choose":
        return this.value(operands[this.value(operands[0]) ? 1 : 2]);
      case "pick": {
        const [position, list] = operands;
        if (list.kind === "fold" && list.folding === "list") return this.items(list)[this.value(position)];
        return this.value(operands.slice(1)[this.value(position)] ?? fail());
      }
    }
    const values = operands.map((operand) => this.value(operand));
    const [left, right] = values;
    if (isComparison(term.kind)) return Number(holds(term.kind, left, right));
    switch (term.kind) {
      case "sum":
        return values.reduce((total, value, position) => total + term.weights[position] * value, term.offset);
      case "item": {
        let data: Data | undefined = term.table.data;
        for (const [level, { first }] of term.table.dimensions.entries())
          data = (data as readonly Data[] | undefined)?.[values[level] - this.value(first)];
        return this.value((data as Term | undefined) ?? fail());
      }
      case "call":
        for (const [position, name] of term.parameters.entries()) this.indices.set(name, values[position]);
        return this.value(term.body);
      case "helper":
        return HELPERS[term.name].value?.(...values) ?? fail();
      case "*":
        return left * right;
      case "%":
        return left % right;
      case "div":
      case "/":
        return Math.trunc(left / right);
      case "not":
        return 1 - left;
      case "min":
        return values.reduce((least, value) => Math.min(least, value));
      default:
        return values.reduce((greatest, value) => Math.max(greatest, value));
    }
  }

  private fold(term: TermOf<"fold">): number {
    const { folding, pieces } = term;
    if (folding === "all" || folding === "any") {
      const wanted = Number(folding === "all");
      const areAlike = pieces.every(({ clauses, body }) => this.every(clauses, () => this.value(body) === wanted));
      return areAlike ? wanted : 1 - wanted;
    }
    if (folding === "list") fail();
    const items = this.items(term);
    if (folding === "distinct") return Number(new Set(items).size === items.length);
    const [start, step] = FOLDINGS[folding];
    return items.reduce((result, item) => step(result, item), start);
  }
}

const FOLDINGS: Readonly<Record<string, readonly [number, (left: number, right: number) => number]>> = {
  sum: [0, (left, right) => left + right],
  product: [1, (left, right) => left * right],
  min: [Infinity, Math.min],
  max: [-Infinity, Math.max],
  gcd: [0, (left, right) => HELPERS.gcd.value?.(left, right) as number],
  lcm: [1, (left, right) => HELPERS.lcm.value?.(left, right) as number],
};

const constants: WeakMap<Term, number> = new WeakMap();

/** The value of an end of an array. */
export function endOf(term: Term): number {
  return constantOf(term) ?? refuse("work out the length of an array");
}

/** The one value of a term, if it has one. */
export function constantOf(term: Term): number | undefined {
  if (term.kind === "number") return term.value;
  const value = constants.get(term) ?? attempt(() => new Evaluator().value(term));
  if (value !== undefined) constants.set(term, value);
  return value;
}
