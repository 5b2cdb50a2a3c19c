import type { Node, NodeId, NodeOf, Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Ranges } from "../../presolve/bounds/ranges.js";
import { differenceOf, negate } from "../../presolve/normal-form/linear.js";
import type { Presolved } from "../../presolve/presolve.js";
import { type Choice, Choices, type Costs } from "./choices.js";

const WORK_PER_CONSTRAINT = 300;

/** Choices of which at most one is made. */
export interface Exclusion {
  readonly choices: readonly Choice[];
  /** Whether one must be made: because a sum says so, or because there is no room to spare. */
  readonly need?: "stated" | "implied" | undefined;
}

/** A problem's constraints as statements about choices. Together with `rest`, they mean just what the problem does. */
export class Clashes {
  readonly choices: Choices;
  readonly banned: Set<Choice> = new Set();
  readonly pairs: (readonly [Choice, Choice])[] = [];
  readonly exclusions: Exclusion[] = [];
  /** Their successors are unary, within range and never their own place. That they differ is among the exclusions. */
  readonly tours: NodeOf<"circuit">[] = [];
  readonly rest: NodeId[] = [];

  private constructor(problem: Problem) {
    this.choices = new Choices(problem);
  }

  /** If `isAllOrNothing`, it stops at the first constraint that goes to `rest`. */
  static *of({ problem, ranges }: Presolved, isAllOrNothing = false): Steps<Clashes> {
    const clashes = new Clashes(problem);
    for (const { node: id } of problem.constraints) {
      const node = problem.nodes[id];
      const isRead =
        clashes.readUnary(id) || clashes.readGlobal(node) || clashes.readSum(node, ranges) || clashes.readPairs(id);
      if (!isRead) clashes.rest.push(id);
      if (!isRead && isAllOrNothing) break;
      yield* clashes.choices.pay(WORK_PER_CONSTRAINT);
    }
    return clashes;
  }

  allowed(choices: readonly Choice[]): Choice[] {
    return choices.filter((choice) => !this.banned.has(choice));
  }

  private readUnary(id: NodeId): boolean {
    if (this.choices.isUnary(id)) this.ban(id, (value) => value === 0);
    return this.choices.isUnary(id);
  }

  private readGlobal(node: Node): boolean {
    const { kind, operands } = node;
    if ((kind !== "allDifferent" && kind !== "circuit") || !operands.every((item) => this.choices.isUnary(item)))
      return false;
    if (node.kind === "circuit") {
      const { length } = operands;
      if (length < 2) return false;
      for (const [place, item] of operands.entries())
        this.ban(item, (value) => value < node.base || value >= node.base + length || value === node.base + place);
      this.tours.push(node);
    }
    this.keepApart(operands);
    return true;
  }

  /** One exclusion for each value that the items can take. */
  private keepApart(items: readonly NodeId[]): void {
    const { choices } = this;
    const takers = new Map<number, Set<Choice>>();
    const taken = new Set<number>();
    for (const item of items) {
      const under = choices.under(item);
      for (const [position, value] of choices.tableOf(item).entries()) {
        const others = takers.get(value) ?? new Set();
        takers.set(value, others);
        if (under.length === 0) {
          if (taken.has(value)) this.refute();
          taken.add(value);
        } else if (others.has(under[position])) this.banned.add(under[position]);
        else others.add(under[position]);
      }
    }
    const need = takers.size <= items.length ? "implied" : undefined;
    for (const [value, rivals] of takers) {
      if (!taken.has(value)) this.exclusions.push({ choices: [...rivals], need });
      else for (const choice of rivals) this.banned.add(choice);
    }
  }

  /** A sum in which any two costs are too much. */
  private readSum(node: Node, ranges: Ranges): boolean {
    const { choices } = this;
    if (node.kind !== "equal" && node.kind !== "lessEqual") return false;
    const linear = differenceOf(node, choices.problem.nodes, ranges);
    if (!linear?.operands.every((operand) => choices.isUnary(operand))) return false;
    if (node.kind === "lessEqual") return this.readCosts(choices.costsOf(linear), false);
    return this.readCosts(choices.costsOf(linear), true) || this.readCosts(choices.costsOf(negate(linear)), true);
  }

  /** The sum is 0 if `isEquation`, and otherwise at most 0. */
  private readCosts(sum: Costs | undefined, isEquation: boolean): boolean {
    if (!sum || sum.offset >= 0) return false;
    const room = -sum.offset;
    if (sum.costs.some(([, cost]) => (isEquation ? cost < room : 2 * cost <= room))) return false;
    for (const [choice, cost] of sum.costs) if (cost > room) this.banned.add(choice);
    const choices = sum.costs.filter(([, cost]) => cost <= room).map(([choice]) => choice);
    this.exclusions.push({ choices, need: isEquation ? "stated" : undefined });
    return true;
  }

  private readPairs(id: NodeId): boolean {
    const pairs = this.choices.failingPairs(id);
    for (const pair of pairs ?? []) this.pairs.push(pair);
    return pairs !== undefined;
  }

  private ban(unary: NodeId, isWrong: (value: number) => boolean): void {
    const under = this.choices.under(unary);
    for (const [position, value] of this.choices.tableOf(unary).entries()) {
      if (!isWrong(value)) continue;
      if (under.length > 0) this.banned.add(under[position]);
      else this.refute();
    }
  }

  private refute(): void {
    this.exclusions.push({ choices: [], need: "stated" });
  }
}
