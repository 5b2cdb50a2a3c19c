import { BOOLEAN, type Domain, intersect } from "../model/domain.js";
import { isCondition, type Kind, type Node, type NodeOf, VARIABLE_NODE } from "../model/problem.js";

/** A position in a draft's table. */
export type DraftId = number;

export const NO_TERM: DraftId = -1;

/** The kinds of node that hold nothing but their operands. */
export type PlainKind = { [Name in Kind]: keyof NodeOf<Name> extends "kind" | "operands" ? Name : never }[Exclude<
  Kind,
  "variable"
>];

export interface DraftVariable {
  readonly name: string;
  /** Never empty: a draft whose domain would be requires `false` instead. */
  domain: Domain;
  /** A term that it equals in every solution, or `NO_TERM`. */
  definition: DraftId;
  /** Whether it must stay a variable of the problem, even if it has a definition. */
  isKept: boolean;
  /** Whether an operation on it is undefined for values outside its domain. */
  guardsOperation: boolean;
}

/**
 * A problem while it is read. Variables stand anywhere in the table, and one that a constraint computes holds that
 * definition, which may later take its place. A node owns its list of operands, and serves one constraint.
 */
export class Draft {
  readonly nodes: Node[] = [];
  /** By term; undefined for what is not a variable. */
  readonly variables: (DraftVariable | undefined)[] = [];
  /** By term: how often it is an operand. */
  readonly uses: number[] = [];
  readonly required: DraftId[] = [];
  readonly false: DraftId;
  readonly true: DraftId;
  private readonly booleans: boolean[] = [];
  private readonly constants: Map<number, DraftId> = new Map();

  constructor() {
    [this.false, this.true] = [0, 1].map((value) => this.add({ operands: [], kind: "constant", value }));
    this.booleans.fill(true);
  }

  add(node: Node): DraftId {
    for (const operand of node.operands) this.uses[operand]++;
    this.variables.push(undefined);
    this.uses.push(0);
    this.booleans.push(false);
    return this.nodes.push(node) - 1;
  }

  apply(kind: PlainKind, operands: DraftId[]): DraftId {
    return this.add({ operands, kind } as Node);
  }

  sum(operands: DraftId[], weights: readonly number[], offset = 0): DraftId {
    return this.add({ operands, kind: "sum", weights, offset });
  }

  member(term: DraftId, set: Domain): DraftId {
    return this.add({ operands: [term], kind: "member", set });
  }

  constant(value: number): DraftId {
    let term = this.constants.get(value);
    if (term === undefined) {
      term = this.add({ operands: [], kind: "constant", value });
      this.constants.set(value, term);
    }
    return term;
  }

  declare(name: string, domain: Domain, isBoolean: boolean): DraftId {
    const term = this.add(VARIABLE_NODE);
    if (domain.length === 0) this.require(this.false);
    this.booleans[term] = isBoolean;
    this.variables[term] = {
      name,
      domain: domain.length === 0 ? BOOLEAN : domain,
      definition: NO_TERM,
      isKept: false,
      guardsOperation: false,
    };
    return term;
  }

  /** Whether a variable or constant has the type `bool`. */
  isBoolean(term: DraftId): boolean {
    return this.booleans[term];
  }

  constantOf(term: DraftId): number | undefined {
    const node = this.nodes[term];
    return node.kind === "constant" ? node.value : undefined;
  }

  /** The domain of a variable or a constant. */
  domainOf(term: DraftId): Domain {
    const node = this.nodes[term];
    return node.kind === "constant" ? [node.value, node.value] : (this.variables[term] as DraftVariable).domain;
  }

  keep(term: DraftId): void {
    const variable = this.variables[term];
    if (variable) variable.isKept = true;
  }

  require(condition: DraftId): void {
    this.uses[condition]++;
    this.required.push(condition);
  }

  /** Requires a variable or a constant to lie in `set`. */
  restrict(term: DraftId, set: Domain): void {
    const variable = this.variables[term];
    const domain = intersect(this.domainOf(term), set);
    if (domain.length === 0) this.require(this.false);
    else if (variable) variable.domain = domain;
  }

  /** Restricts an operand to where its operation is defined. That must hold even if nothing uses the result. */
  guard(term: DraftId, set: Domain): void {
    this.restrict(term, set);
    const variable = this.variables[term];
    if (variable) variable.guardsOperation = true;
  }

  /** Requires `result`, a variable or a constant, to equal `value`. */
  define(result: DraftId, value: DraftId): void {
    const variable = this.variables[result];
    if (variable?.definition === NO_TERM) {
      variable.definition = value;
      this.uses[value]++;
    } else if (result === this.true && isCondition(this.nodes[value].kind)) this.require(value);
    else {
      // Two computed numbers propagate better through a variable that both equal.
      if (!this.isBoolean(result)) this.keep(result);
      this.require(this.apply("equal", [result, value]));
    }
  }
}
