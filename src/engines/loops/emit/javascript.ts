import type { Predicate } from "../../../model/problem.js";
import { fitsWord, isConstant } from "../formulas.js";
import type { Formula, ValueType } from "../plan.js";
import { BINDING, bracketed, type Code, Printer } from "./printer.js";

/** Below this, the whole part of a floating-point square root is the exact one. */
const EXACT_ROOTS = 2 ** 52;

/** JavaScript as a person would write it. */
export class JavaScriptPrinter extends Printer {
  protected convert(code: Code, type: ValueType): Code {
    if (type === "truth") return [`${bracketed(code, BINDING.sum)} !== 0`, BINDING.equality];
    return [`${bracketed(code, BINDING.or)} ? 1 : 0`, BINDING.choice];
  }

  protected literal({ type, value }: Formula): Code {
    if (type === "truth") return [String(value === 1), BINDING.atom];
    return [
      type === "bits" && value > 1 ? `0x${value.toString(16)}` : String(value),
      value < 0 ? BINDING.sum : BINDING.atom,
    ];
  }

  protected equalitySign(isEqual: boolean): string {
    return isEqual ? "===" : "!==";
  }

  protected override compute(formula: Formula): Code {
    const { operator, operands } = formula;
    const [first, second] = operands;
    switch (operator) {
      case "divide":
      case "floorDivide":
        return [
          `Math.${operator === "divide" ? "trunc" : "floor"}(${this.infix("/", BINDING.product, operands)[0]})`,
          BINDING.atom,
        ];
      case "abs":
      case "min":
      case "max":
        return this.call(`Math.${operator}`, operands);
      case "root":
        if (second.value !== 2 || first.max >= EXACT_ROOTS) return this.call("root", operands);
        return [`Math.floor(Math.sqrt(${this.print(first, "number")}))`, BINDING.atom];
      case "shiftRight":
        return this.bitwise(">>>", BINDING.shift, operands);
      case "bitIndex":
        return [`31 - Math.clz32(${this.print(first)})`, BINDING.sum];
      default:
        return super.compute(formula);
    }
  }
}

/** JavaScript for the engine: wherever the ranges allow, it tells the compiler that 32-bit arithmetic will do. */
export class FastPrinter extends JavaScriptPrinter {
  readonly tests: Predicate[] = [];

  /** A sum stays whole, since its range is known and those of its parts are not. */
  protected override balanced(): undefined {
    return undefined;
  }

  protected override compute(formula: Formula): Code {
    const { operator, operands } = formula;
    const [first, second] = operands;
    const isSmall = fitsWord(formula) && operands.every(fitsWord);
    const truncated = (code: Code): Code => [`${bracketed(code, BINDING.prefix)} | 0`, BINDING.bitOr];
    const number = (operand: Formula): string => this.print(operand, "number", BINDING.atom);
    switch (operator) {
      case "target":
        return [formula.value < 0 ? "(0 - state.costLimit)" : "state.costLimit", BINDING.atom];
      case "satisfies":
        return [
          `!!${this.call(`state.tests[${this.tests.push(formula.test as Predicate) - 1}]`, [], ...operands.map((operand) => `${number(operand)} + 0`))[0]}`,
          BINDING.prefix,
        ];
      case "multiply":
        return isSmall ? this.call("Math.imul", operands) : super.compute(formula);
      case "divide":
        return fitsWord(formula) ? truncated(this.infix("/", BINDING.product, operands)) : super.compute(formula);
      case "remainder": {
        if (operands.every(fitsWord)) return truncated(super.compute(formula));
        // Past 32 bits `%` is ten times slower than this, which is exact too.
        const code: Code = [
          `${number(first)} - Math.trunc(${number(first)} / ${number(second)}) * ${number(second)}`,
          BINDING.sum,
        ];
        return fitsWord(formula) ? truncated(code) : code;
      }
      case "modulo":
        if (!isSmall || !isConstant(second) || second.value > 2 ** 30) return super.compute(formula);
        return [`((${number(first)} % ${second.value} | 0) + ${second.value}) % ${second.value}`, BINDING.product];
      case "choose": {
        if (formula.type !== "bits") return super.compute(formula);
        // All of it is computed. A branch that is first taken late would have the whole function compiled again.
        const tests = first.operator === "and" && !this.names.has(first) ? first.operands : [first];
        const test = tests.map((part) => this.print(part, "truth", BINDING.prefix)).join(" & ");
        const parts = operands
          .slice(1)
          .flatMap((bits, index) =>
            isConstant(bits, 0)
              ? []
              : `(${this.print(bits, "bits", BINDING.prefix)} & (${test} ? ${index - 1} : ${0 - index}))`,
          );
        return [parts.join(" | ") || "0", BINDING.bitOr];
      }
      case "withoutLowestBit":
        return [`${number(first)} & ((${number(first)} - 1) | 0)`, BINDING.bitAnd];
      case "sum":
      case "floorDivide":
      case "root":
      case "min":
      case "max":
      case "nextFree":
      case "nextPrime":
      case "gcd":
      case "divisorCount":
      case "divisorSum":
        return fitsWord(formula) ? truncated(super.compute(formula)) : super.compute(formula);
      default:
        return super.compute(formula);
    }
  }
}
