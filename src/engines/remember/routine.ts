// Formulas as instructions over registers. A plan has hundreds of stages that each run briefly, so one small interpreter,
// which is compiled once, beats generated code.
import { evaluate } from "../../evaluation/evaluate.js";
import type { Node } from "../../model/problem.js";
import type { Formula } from "../loops/plan.js";
import { modulo, rank } from "../loops/runtime.js";
import { unseenParts } from "./plan.js";

const CHECK = 0;
const ADD_PRODUCT = 1;
const LESS_EQUAL = 2;
const EQUAL = 3;
const NOT_EQUAL = 4;
const MIN = 5;
const MAX = 6;
const CHOOSE = 7;
const LOOKUP = 8;
const BIT_AND = 9;
const BIT_OR = 10;
const MODULO = 11;
const FLOOR_DIVIDE = 12;
const RANK = 13;
/** Anything else is a node, which the evaluator computes. */
const EVALUATE = 14;

const CODES: Partial<Record<Formula["operator"], number>> = {
  lessEqual: LESS_EQUAL,
  equal: EQUAL,
  not: EQUAL,
  notEqual: NOT_EQUAL,
  min: MIN,
  and: MIN,
  max: MAX,
  or: MAX,
  choose: CHOOSE,
  lookup: LOOKUP,
  bitAnd: BIT_AND,
  bitOr: BIT_OR,
  modulo: MODULO,
  floorDivide: FLOOR_DIVIDE,
  rank: RANK,
};

const NO_TABLE: Float64Array = new Float64Array(0);

/** `target`, `a`, `b` and `c` are registers. */
export interface Instruction {
  readonly code: number;
  readonly target: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly table: Float64Array;
  readonly node: Node | undefined;
}

/** Runs instructions until a check fails, and says whether none did. */
export function execute(routine: readonly Instruction[], registers: Float64Array): boolean {
  for (let index = 0; index < routine.length; index++) {
    const instruction = routine[index];
    const a = registers[instruction.a];
    const b = registers[instruction.b];
    let result: number;
    switch (instruction.code) {
      case CHECK:
        if (a > b) return false;
        continue;
      case ADD_PRODUCT:
        result = a * b + registers[instruction.c];
        break;
      case LESS_EQUAL:
        result = a <= b ? 1 : 0;
        break;
      case EQUAL:
        result = a === b ? 1 : 0;
        break;
      case NOT_EQUAL:
        result = a === b ? 0 : 1;
        break;
      case MIN:
        result = Math.min(a, b);
        break;
      case MAX:
        result = Math.max(a, b);
        break;
      case CHOOSE:
        result = a === 0 ? registers[instruction.c] : b;
        break;
      case LOOKUP:
        result = instruction.table[a | 0];
        break;
      case BIT_AND:
        result = a & b;
        break;
      case BIT_OR:
        result = a | b;
        break;
      case MODULO:
        result = modulo(a, b);
        break;
      case FLOOR_DIVIDE:
        result = Math.floor(a / b);
        break;
      case RANK:
        result = rank(a, instruction.table, instruction.table.length);
        break;
      default:
        result = evaluate(instruction.node as Node, registers);
    }
    registers[instruction.target] = result;
  }
  return true;
}

/** Writes the instructions of one stage. Register 0 always holds 0. */
export class Assembler {
  /** What each register holds at first. */
  readonly initial: number[] = [0];
  private readonly stage: number;
  private readonly registers: Map<Formula, number> = new Map();
  private readonly computed: Set<Formula> = new Set();
  private routine: Instruction[] = [];

  constructor(stage: number) {
    this.stage = stage;
  }

  /** The register of a formula. One of this stage is computed by the instructions so far, or by those that this adds. */
  registerOf(formula: Formula): number {
    for (const part of unseenParts(formula, this.stage, this.computed)) this.registers.set(part, this.compute(part));
    if (!this.registers.has(formula))
      this.registers.set(formula, this.fresh(formula.operator === "constant" ? formula.value : 0));
    return this.registers.get(formula) as number;
  }

  check(condition: Formula): void {
    const [left, right] = condition.operands;
    if (condition.operator === "lessEqual") this.add(CHECK, [this.registerOf(left), this.registerOf(right)]);
    else this.add(CHECK, [this.fresh(1), this.registerOf(condition)]);
  }

  /** The instructions since it was last called. */
  takeRoutine(): Instruction[] {
    const { routine } = this;
    this.routine = [];
    return routine;
  }

  private fresh(value: number): number {
    return this.initial.push(value) - 1;
  }

  private add(code: number, [a = 0, b = 0, c = 0]: readonly number[], table?: readonly number[], node?: Node): number {
    const target = this.fresh(0);
    this.routine.push({ code, target, a, b, c, table: table ? Float64Array.from(table) : NO_TABLE, node });
    return target;
  }

  private compute(formula: Formula): number {
    const { operator, weights = [], value, table, test } = formula;
    const operands = formula.operands.map((operand) => this.registerOf(operand));
    if (operator === "cursor") return this.fresh(0);
    if (operator === "variable") return operands[0];
    if (operator === "multiply") return this.add(ADD_PRODUCT, operands);
    if (operator === "sum") {
      const addTerm = (total: number, operand: number, weight: number): number =>
        total === 0 && weight === 1 ? operand : this.add(ADD_PRODUCT, [this.fresh(weight), operand, total]);
      const terms = operands.reduce((total, operand, index) => addTerm(total, operand, weights[index]), 0);
      return value === 0 ? terms : addTerm(terms, this.fresh(value), 1);
    }
    const isPositive = formula.operands.every(({ min }, index) => min >= index);
    if (operator === "remainder" && isPositive) return this.add(MODULO, operands);
    if (operator === "divide" && isPositive) return this.add(FLOOR_DIVIDE, operands);
    const code = CODES[operator];
    if (code === MIN || code === MAX) return operands.reduce((left, right) => this.add(code, [left, right]));
    if (code !== undefined) return this.add(code, operands, table);
    return this.add(EVALUATE, [], undefined, { kind: operator, operands, test } as Node);
  }
}
