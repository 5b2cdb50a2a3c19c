// The normal form of number theory. Whatever reads digits is spelt out with `div` and `%`, which the reductions know.

import type { NodeBuilder } from "../../model/node-builder.js";
import { power } from "../../model/numbers/arithmetic.js";
import { digitsOf, factorialOf } from "../../model/numbers/number-theory.js";
import type { Node, NodeId, NumberNode } from "../../model/problem.js";
import { rangeOf } from "../bounds/ranges.js";

/** The digits that a number which is not negative can have, least significant first. */
class Digits {
  readonly digits: NodeId[];
  /** By place: whether the number reaches it. */
  readonly isReached: NodeId[];

  constructor(number: NodeId, base: number, builder: NodeBuilder) {
    const apply = (kind: "divide" | "remainder", left: NodeId, right: number): NodeId =>
      builder.rewrite({ operands: [left, builder.constant(right)], kind });
    const heads = digitsOf(builder.max[number], base).map((_, place) => apply("divide", number, power(base, place)));
    this.digits = heads.map((head) => apply("remainder", head, base));
    this.isReached = heads.map((head) => builder.compare("lessEqual", builder.constant(1), head));
  }
}

/** The value that `valueFor` gives for the number's leading place, or for `least` if that is higher. */
function byLength(
  { isReached }: Digits,
  least: number,
  valueFor: (top: number) => NodeId,
  builder: NodeBuilder,
): NodeId {
  let value = valueFor(least);
  for (let top = least + 1; top < isReached.length; top++)
    value = builder.rewrite({ operands: [isReached[top], valueFor(top), value], kind: "choose" });
  return value;
}

/** A node stays as it is while its range has no end, since it then has too many cases. */
export function rewriteNumberFunction(node: NumberNode, builder: NodeBuilder): NodeId {
  const [number] = node.operands;
  if (node.kind === "natural") return number;
  if (node.kind === "gcd" || node.kind === "lcm") {
    const operands = [...new Set(node.operands)].sort((left, right) => left - right);
    return operands.length === 1
      ? builder.rewrite({ operands, kind: "abs" })
      : builder.add({ operands, kind: node.kind });
  }
  if (builder.isFixed(number) || rangeOf(node, builder)[1] === Infinity) return builder.add(node);
  if (node.kind === "factorial") {
    const items = Array.from({ length: builder.max[number] + 1 }, (_, value) => builder.constant(factorialOf(value)));
    return builder.rewrite({ operands: [number, ...items], kind: "element", base: 0 });
  }
  if (!("base" in node)) return builder.add(node);
  const own = new Digits(number, node.base, builder);
  const { digits } = own;
  if (node.kind === "digitSum") return builder.weightedSum(digits, Array(digits.length).fill(1), 0);
  const reversed = (top: number): NodeId => {
    const used = digits.slice(0, top + 1);
    return builder.weightedSum(
      used,
      used.map((_, place) => power(node.base, top - place)),
      0,
    );
  };
  return byLength(own, 0, reversed, builder);
}

/**
 * An equation between a number and its reverse, as one for each digit of the lower half. Each then gives its digit from
 * those above it. `moved` has the builder's node for each of `nodes`. Undefined for any other node.
 */
export function palindrome(
  { kind, operands }: Node,
  nodes: readonly Node[],
  moved: ArrayLike<NodeId>,
  builder: NodeBuilder,
): NodeId | undefined {
  if (kind !== "equal") return undefined;
  const side = nodes[operands[0]].kind === "reverseDigits" ? 0 : 1;
  const reverse = nodes[operands[side]];
  const number = moved[operands[1 - side]];
  if (reverse.kind !== "reverseDigits" || moved[reverse.operands[0]] !== number || builder.max[number] === Infinity)
    return undefined;
  const own = new Digits(number, reverse.base, builder);
  const { digits, isReached } = own;
  const equations = digits.slice(0, digits.length >> 1).map((digit, place) => {
    const least = 2 * place + 1;
    const mirror = byLength(own, least, (top) => digits[top - place], builder);
    const difference = builder.weightedSum([digit, mirror], [1, -1], 0);
    const product = builder.rewrite({ operands: [isReached[least], difference], kind: "multiply" });
    return builder.compare("equal", product, builder.constant(0));
  });
  return builder.junction("and", equations);
}
