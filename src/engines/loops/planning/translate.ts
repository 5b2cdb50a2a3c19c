import { contains, type Domain, highest, lowest } from "../../../model/domain.js";
import type { Node, NodeOf } from "../../../model/problem.js";
import { type Addend, type Formulas, isConstant } from "../formulas.js";
import type { Formula } from "../plan.js";

const MOST_INTERVALS_COMPARED = 3;
const MOST_FLAGS = 4096;

/** The formula for a node of a presolved problem, given those of its operands. */
export function translate(node: Node, operands: Formula[], formulas: Formulas): Formula {
  switch (node.kind) {
    case "constant":
      return formulas.constant(node.value);
    case "sum":
      return sum(node, operands, formulas);
    case "min":
    case "max":
      return formulas.extreme(node.kind, operands);
    case "gcd":
    case "lcm":
      return formulas.common(node.kind, operands);
    case "element": {
      const [index, ...items] = operands;
      const position = formulas.plus(index, -node.base);
      if (!items.every((item) => isConstant(item))) return formulas.select(items, position);
      return formulas.lookup(
        items.map((item) => item.value),
        position,
      );
    }
    case "and":
    case "or":
      return formulas.junction(
        node.kind,
        operands.toSorted((left, right) => left.stage - right.stage),
      );
    case "member":
      return isMember(operands[0], node.set, formulas);
    case "satisfies":
      return formulas.make("satisfies", "truth", operands, [0, 1], { test: node.test });
    case "multiply":
    case "divide":
    case "remainder":
    case "power":
    case "abs":
    case "choose":
    case "divisorCount":
    case "divisorSum":
    case "equal":
    case "notEqual":
    case "lessEqual":
    case "not":
    case "isPrime":
    case "isSquare":
      return formulas.apply(node.kind, ...operands);
    default:
      throw new Error(`a ${node.kind} node has no formula`);
  }
}

function sum({ weights, offset }: NodeOf<"sum">, operands: readonly Formula[], formulas: Formulas): Formula {
  const terms = operands.map((operand, index): Addend => [weights[index], operand]);
  const regrouped = formulas.sum(terms, offset);
  return regrouped.isExact ? regrouped : formulas.sumInOrder(terms, offset);
}

export function isMember(value: Formula, set: Domain, formulas: Formulas): Formula {
  if (set.length <= 2 * MOST_INTERVALS_COMPARED) {
    const tests: Formula[] = [];
    for (let index = 0; index < set.length; index += 2) {
      const [min, max] = [set[index], set[index + 1]];
      tests.push(
        min === max ? formulas.apply("equal", value, formulas.constant(min)) : formulas.between(min, value, max),
      );
    }
    return formulas.junction("or", tests);
  }
  if (value.max - value.min >= MOST_FLAGS) {
    const isInside = formulas.between(lowest(set), value, highest(set));
    return formulas.junction("and", [isInside, formulas.apply("equal", nextMember(value, set, formulas), value)]);
  }
  const flags = Array.from({ length: value.max - value.min + 1 }, (_, index) =>
    Number(contains(set, value.min + index)),
  );
  return formulas.apply("equal", formulas.lookup(flags, formulas.plus(value, -value.min)), formulas.constant(1));
}

/** The least member that is at least `value`; past the end of the set, `value` itself. */
export function nextMember(value: Formula, set: Domain, formulas: Formulas): Formula {
  const starts = set.filter((_, index) => index % 2 === 0);
  const ends = set.filter((_, index) => index % 2 === 1).slice(0, -1);
  return formulas.apply("max", value, formulas.lookup(starts, formulas.rank(ends, value)));
}
