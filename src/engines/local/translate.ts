// From nodes to cells. Whatever is linear in other cells is kept as a form, so that its users can take it in.
import type { Cells, Measure } from "../../constraints/local.js";
import { named } from "../../constraints/registry.js";
import { evaluate } from "../../evaluation/evaluate.js";
import { complement, type Domain, intersect, sizeOf, valuesOf } from "../../model/domain.js";
import { isGlobal, markUsed, type Node, type NodeId, nodeOf, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Ranges } from "../../presolve/bounds/ranges.js";
import { encodingOf } from "../lowering/globals.js";
import {
  ABS,
  type Blueprint,
  cellOf,
  DISTANCE,
  ELEMENT,
  EVALUATED,
  EXTREME,
  type Form,
  formOf,
  LARGEST_TOTAL,
  MEASURED,
  OUTSIDE,
  PRODUCT,
  WITHIN,
} from "./blueprint.js";

const MOST_TERMS_COPIED = 3;
const MOST_FLAGS_ADDED = 4;
const OPERANDS_PER_PAUSE = 4000;
const OPERATIONS: Partial<Record<Node["kind"], number>> = { min: EXTREME, max: EXTREME, multiply: PRODUCT, abs: ABS };

/** A condition that holds while a form is from `low` to `high`. */
interface Band {
  readonly form: Form;
  readonly low: number;
  readonly high: number;
}

export function opposite({ inputs, weights, offset }: Form, from = 0): Form {
  return { inputs, weights: weights.map((weight) => -weight), offset: from - offset };
}

export class Translator {
  readonly blueprint: Blueprint;
  readonly nodes: readonly Node[];
  private readonly problem: Problem;
  private readonly ranges: Ranges;
  private readonly forms: (Form | undefined)[];
  private readonly cells: Int32Array;
  private readonly uses: Int32Array;

  /** The blueprint begins with a cell for each variable. */
  constructor(problem: Problem, ranges: Ranges, blueprint: Blueprint) {
    const { nodes } = problem;
    this.problem = problem;
    this.nodes = nodes;
    this.ranges = ranges;
    this.blueprint = blueprint;
    this.forms = new Array(nodes.length).fill(undefined);
    this.cells = new Int32Array(nodes.length).fill(-1);
    this.uses = new Int32Array(nodes.length);
    for (const { operands } of nodes) for (const operand of operands) this.uses[operand]++;
  }

  /** Translates these nodes and all below them, operands first, so that nothing later recurses deeply. */
  *prepare(roots: readonly NodeId[]): Steps<void> {
    const isUsed = markUsed(this.nodes, roots);
    let operands = 0;
    for (const [id, node] of this.nodes.entries()) {
      if (isUsed[id] === 1) this.form(id);
      operands += 1 + node.operands.length;
      if (operands < OPERANDS_PER_PAUSE) continue;
      operands = 0;
      yield;
    }
  }

  form(id: NodeId): Form {
    this.forms[id] ??= this.translate(id, this.nodes[id]);
    return this.forms[id];
  }

  cell(id: NodeId): number {
    if (this.cells[id] < 0) this.cells[id] = this.blueprint.sum(this.form(id));
    return this.cells[id];
  }

  /** Weighted nodes as one form. Undefined if its total could be inexact. */
  combine(operands: readonly NodeId[], weights: readonly number[], constant = 0): Form | undefined {
    const terms = new Map<number, number>();
    let offset = constant;
    let magnitude = Math.abs(constant);
    for (const [index, id] of operands.entries()) {
      const own = this.form(id);
      const form = this.uses[id] > 1 && own.inputs.length > MOST_TERMS_COPIED ? formOf(this.cell(id)) : own;
      offset += weights[index] * form.offset;
      magnitude += Math.abs(weights[index] * form.offset);
      for (const [term, input] of form.inputs.entries()) {
        const { min, max } = this.blueprint.cells[input];
        const weight = weights[index] * form.weights[term];
        terms.set(input, (terms.get(input) ?? 0) + weight);
        magnitude += Math.abs(weight) * Math.max(-min, max, 1);
      }
    }
    for (const [input, weight] of terms) if (weight === 0) terms.delete(input);
    return magnitude <= LARGEST_TOTAL ? { inputs: [...terms.keys()], weights: [...terms.values()], offset } : undefined;
  }

  /** A cell that is 0 where a condition holds, and otherwise says how far it is from holding. */
  violation(id: NodeId): number {
    const { blueprint, nodes } = this;
    const node = nodes[id];
    if (isGlobal(node)) return this.measured(node);
    const comparisons = node.kind === "or" ? node.operands.filter((operand) => this.isGraded(operand)) : [];
    if (comparisons.length === 0) return this.distance(id);
    const inputs = comparisons.map((comparison) => this.distance(comparison));
    const nearest = inputs.length === 1 ? inputs[0] : blueprint.add(cellOf(EXTREME, 0, Infinity, { inputs, low: -1 }));
    const others = node.operands.filter((operand) => !this.isGraded(operand));
    if (others.length === 0) return nearest;
    return blueprint.add(
      cellOf(ELEMENT, 0, Infinity, { inputs: [this.noneOf(others), blueprint.constant(0), nearest] }),
    );
  }

  /** A cell that says whether all of some conditions fail. */
  noneOf(conditions: readonly NodeId[]): number {
    const form = this.combine(conditions, Array(conditions.length).fill(1)) as Form;
    return conditions.length <= 1 ? this.blueprint.sum(opposite(form, 1)) : this.blueprint.linear(WITHIN, form, 0, 0);
  }

  /** Whether a node is a comparison that can fail by more or by less. */
  isGraded(id: NodeId): boolean {
    const { kind, operands } = this.nodes[id];
    if (kind === "equal")
      return operands.every((operand) => this.nodes[operand].kind !== "variable") || this.isWide(operands[0]);
    return kind === "lessEqual";
  }

  /** A condition as a band, if it is a junction or a comparison. For `notEqual`, the band that must fail. */
  bandOf({ kind, operands }: Node): Band | undefined {
    const isJunction = kind === "and" || kind === "or";
    if (!isJunction && kind !== "equal" && kind !== "notEqual" && kind !== "lessEqual") return undefined;
    const form = this.combine(operands, isJunction ? operands.map(() => 1) : [1, -1]);
    if (isJunction) return form && { form, low: kind === "or" ? 1 : operands.length, high: Infinity };
    return form && { form, low: kind === "lessEqual" ? -Infinity : 0, high: 0 };
  }

  private isWide(id: NodeId): boolean {
    return this.ranges.max[id] - this.ranges.min[id] > 1000;
  }

  private distance(id: NodeId): number {
    const node = this.nodes[id];
    const band = node.kind === "notEqual" ? undefined : this.bandOf(node);
    const { form, low, high } = band ?? { form: this.form(id), low: 1, high: Infinity };
    return this.blueprint.linear(DISTANCE, form, low, high);
  }

  private measured(node: Node): number {
    const inputs = node.operands.map((operand) => this.cell(operand));
    const overCells = nodeOf(node, inputs);
    const measure = (state: Cells): Measure =>
      (isGlobal(node) && encodingOf(node.kind).local?.measure?.(named(node, inputs), state)) || {
        work: 20 * inputs.length,
        violation: () => 1 - evaluate(overCells, state.values),
      };
    return this.blueprint.add(cellOf(MEASURED, 0, Infinity, { inputs, measure }));
  }

  private translate(id: NodeId, node: Node): Form {
    const { blueprint } = this;
    const { operands } = node;
    const min = this.ranges.min[id];
    const max = this.ranges.max[id];
    if (min === max) return { inputs: [], weights: [], offset: min };
    if (node.kind === "variable") return formOf(id);
    const form = this.linearForm(node);
    if (form) return form;
    const band = this.bandOf(node);
    if (band)
      return formOf(blueprint.linear(node.kind === "notEqual" ? OUTSIDE : WITHIN, band.form, band.low, band.high));
    const inputs = operands.map((operand) => this.cell(operand));
    if (node.kind === "element") return formOf(blueprint.add(cellOf(ELEMENT, min, max, { inputs, low: node.base })));
    if (node.kind === "choose")
      return formOf(blueprint.add(cellOf(ELEMENT, min, max, { inputs: [inputs[0], inputs[2], inputs[1]] })));
    const operation = OPERATIONS[node.kind] ?? EVALUATED;
    return formOf(
      blueprint.add(
        cellOf(operation, min, max, { inputs, low: node.kind === "min" ? -1 : 1, node: nodeOf(node, inputs) }),
      ),
    );
  }

  private linearForm(node: Node): Form | undefined {
    const [first, second] = node.operands;
    if (node.kind === "sum") return this.combine(node.operands, node.weights, node.offset);
    if (node.kind === "not") return this.combine([first], [-1], 1);
    if (node.kind === "choose") return this.switched(first, this.form(second), this.form(node.operands[2]));
    if (node.kind === "member") return this.membership(first, node.set);
    if (node.kind !== "equal" && node.kind !== "notEqual") return undefined;
    const other = this.nodes[second];
    const form = other.kind === "constant" ? this.membership(first, [other.value, other.value]) : undefined;
    return form && node.kind === "notEqual" ? opposite(form, 1) : form;
  }

  /** A choice between two constants is linear in its condition. */
  private switched(condition: NodeId, then: Form, otherwise: Form): Form | undefined {
    if (then.inputs.length > 0 || otherwise.inputs.length > 0) return undefined;
    return this.combine([condition], [then.offset - otherwise.offset], otherwise.offset);
  }

  /** Whether a variable is in a set, as a few of its flags. */
  private membership(id: NodeId, set: Domain): Form | undefined {
    const domain = this.problem.variables[id]?.domain;
    if (!domain || Math.max(-this.ranges.min[id], this.ranges.max[id]) > LARGEST_TOTAL) return undefined;
    const inside = intersect(domain, set);
    const outside = intersect(domain, complement(set));
    const fewer = sizeOf(inside) <= sizeOf(outside) ? inside : outside;
    if (sizeOf(fewer) > MOST_FLAGS_ADDED) return undefined;
    const values = valuesOf(fewer);
    if (this.ranges.min[id] === 0 && this.ranges.max[id] === 1 && values.length === 1)
      return (values[0] === 1) === (fewer === inside) ? formOf(id) : opposite(formOf(id), 1);
    const inputs = values.map((value) => this.blueprint.flag(id, value));
    const form = { inputs, weights: inputs.map(() => 1), offset: 0 };
    return fewer === inside ? form : opposite(form, 1);
  }
}
