// Presolve's normal form suits rules, not readers. This puts nodes and rows back as people write them.
import { printNode, printSum } from "../../../evaluation/print.js";
import { isCondition, type Node, type NodeId, type Problem } from "../../../model/problem.js";
import type { Facts } from "./facts.js";
import { condense } from "./notes.js";
import { positivePart, type Row } from "./rows.js";

const MOST_ITEMS = 5;
const LONGEST_TEXT = 100;

/** Cut at a space, with the brackets that are then open closed again. */
function abridged(text: string): string {
  const cut = text.lastIndexOf(" ", LONGEST_TEXT * 0.7);
  if (text.length <= LONGEST_TEXT || cut < 0) return text;
  const closing: string[] = [];
  for (const character of text.slice(0, cut)) {
    if (character === "(" || character === "[") closing.unshift(character === "(" ? ")" : "]");
    else if (character === closing[0]) closing.shift();
  }
  return `${text.slice(0, cut)} …${closing.join("")}`;
}

/** A copy of the table for printing, in which `a - b <= -1` is `a < b`, and `!(n % 2)` is `n % 2 == 0`. */
function readable(original: readonly Node[]): Node[] {
  const nodes = original.slice();
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const side = (terms: readonly (readonly [number, NodeId])[], offset: number): NodeId =>
    add({ kind: "sum", operands: terms.map(([, id]) => id), weights: terms.map(([weight]) => weight), offset });

  for (const [id, { kind, operands }] of original.entries()) {
    if (kind === "not") {
      const inner = original[operands[0]].kind;
      if (inner !== "variable" && !isCondition(inner))
        nodes[id] = { kind: "equal", operands: [operands[0], side([], 0)] };
    }
    if (kind !== "equal" && kind !== "notEqual" && kind !== "lessEqual") continue;
    const sumAt = original[operands[0]].kind === "sum" ? 0 : 1;
    const [sum, bound] = [original[operands[sumAt]], original[operands[1 - sumAt]]];
    if (sum.kind !== "sum" || bound.kind !== "constant" || sum.weights.every((weight) => weight > 0)) continue;
    const sign = sumAt === 0 ? 1 : -1;
    const termsWith = (wanted: number): (readonly [number, NodeId])[] =>
      sum.operands.map((term, index) => [wanted * sum.weights[index], term] as const).filter(([weight]) => weight > 0);
    const slack = sign * (bound.value - sum.offset);
    const isStrict = kind === "lessEqual" && slack === -1;
    nodes[id] = {
      kind: isStrict ? "less" : kind,
      operands: [side(termsWith(sign), 0), side(termsWith(-sign), isStrict ? 0 : slack)],
    };
  }
  return nodes;
}

/** Names things in the user's own words. It does no work until it is first asked. */
export class Wording {
  readonly condense: typeof condense = condense;
  private readonly facts: Facts;
  private table: Pick<Problem, "nodes" | "variables"> | undefined;
  private names: Map<NodeId, string | undefined> | undefined;

  constructor(facts: Facts) {
    this.facts = facts;
  }

  node(id: NodeId, role: "whole" | "term" = "whole"): string {
    // The one atom that is no node is the target.
    if (id < 0) return "the target";
    this.table ??= { nodes: readable(this.facts.table.nodes), variables: this.facts.problem.variables };
    const { kind, operands } = this.table.nodes[id];
    const isPlainList = kind === "allDifferent" || kind === "circuit" || kind === "subcircuit";
    if (!isPlainList || operands.length <= MOST_ITEMS) return abridged(printNode(this.table, id, role));
    const [first, second, last] = [0, 1, operands.length - 1].map((index) => this.node(operands[index]));
    return `${kind}(${first}, ${second}, …, ${last})`;
  }

  /** The global from whose decomposition one of these comes, by the name that the user gave it if there is one. */
  origin(ids: readonly NodeId[]): string | undefined {
    const { origins, problem } = this.facts;
    const [origin] = ids.flatMap((id) => origins.get(id) ?? []);
    if (origin === undefined) return undefined;
    this.names ??= new Map(problem.constraints.map(({ node, name }) => [node, name]));
    const name = this.names.get(origin);
    return name === undefined ? this.node(origin) : `the condition "${name}"`;
  }

  /** A row against 0, with no minus sign on either side. */
  equation(row: Row, relation = "=="): string {
    return `${this.row(positivePart(row, 1n))} ${relation} ${this.row(positivePart(row, -1n))}`;
  }

  /** A row divided by `divisor`. */
  row(row: Row, divisor = 1n): string {
    const terms = [...row.terms].map(([atom, weight]) => [Number(weight), this.node(atom, "term")] as const);
    const text = printSum(terms, Number(row.offset));
    if (divisor === 1n) return text;
    return terms.length + Number(row.offset !== 0n) > 1 ? `(${text}) / ${divisor}` : `${text} / ${divisor}`;
  }
}
