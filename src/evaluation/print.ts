import { definitionOf, named, nameOf } from "../constraints/registry.js";
import { type Domain, intersect, valuesOf } from "../model/domain.js";
import { type GlobalNode, isGlobal, type Kind, type NodeId, type Problem } from "../model/problem.js";
import { isList, type Role } from "../model/signature.js";

/** How tightly each form binds, as in the language: a part that binds less than its place needs gets brackets. */
const BINDING = { choice: 0, or: 1, and: 2, comparison: 3, sum: 4, product: 5, prefix: 6, power: 7, atom: 8 };

const INFIX: Partial<Record<Kind, readonly [symbol: string, binding: number]>> = {
  or: [" || ", BINDING.or],
  and: [" && ", BINDING.and],
  equal: [" == ", BINDING.comparison],
  notEqual: [" != ", BINDING.comparison],
  less: [" < ", BINDING.comparison],
  lessEqual: [" <= ", BINDING.comparison],
  multiply: [" * ", BINDING.product],
  divide: [" div ", BINDING.product],
  remainder: [" % ", BINDING.product],
  power: ["**", BINDING.power],
};

const MOST_ITEMS = 8;
const MOST_NODES = 80;

function abridged<Item>(items: readonly Item[], print: (item: Item) => string, separator: string): string {
  const printed = items.slice(0, MOST_ITEMS).map(print);
  return (items.length > MOST_ITEMS ? [...printed, "…"] : printed).join(separator);
}

/** Weighted terms and a constant as people write them: `100 - cock - hen`, `2*x + 1`. */
export function printSum(terms: readonly (readonly [weight: number, text: string])[], offset: number): string {
  const parts = terms.map(([weight, text]) => ({
    isNegative: weight < 0,
    text: Math.abs(weight) === 1 ? text : `${Math.abs(weight)}*${text}`,
  }));
  if (offset !== 0 || parts.length === 0) parts.push({ isNegative: offset < 0, text: String(Math.abs(offset)) });
  const leader = parts.findIndex((part) => !part.isNegative);
  if (leader > 0) parts.unshift(...parts.splice(leader, 1));
  return parts
    .map(({ isNegative, text }, index) => {
      if (index === 0) return isNegative ? `-${text}` : text;
      return `${isNegative ? " - " : " + "}${text}`;
    })
    .join("");
}

/** By name if it is given the `members` of an enum. */
export function printDomain(domain: Domain, members?: readonly string[]): string {
  if (members) return `{${abridged(valuesOf(intersect(domain, [0, members.length - 1])), (at) => members[at], ", ")}}`;
  const end = (value: number): string => (Number.isFinite(value) ? String(value) : "");
  const parts: string[] = [];
  for (let index = 0; index < domain.length; index += 2) {
    const [min, max] = [domain[index], domain[index + 1]];
    parts.push(min === max ? String(min) : `${end(min)}..${end(max)}`);
  }
  return parts.length === 1 && domain[0] < domain[1] ? parts[0] : `{${abridged(parts, String, ", ")}}`;
}

/**
 * A node in the language's notation and the user's names, abridged if it is long. As a `term` it is bracketed where it
 * could not stand in a sum.
 */
export function printNode(
  problem: Pick<Problem, "nodes" | "variables">,
  root: NodeId,
  role: "whole" | "term" = "whole",
): string {
  let nodesLeft = MOST_NODES;

  const list = (ids: readonly NodeId[]): string => abridged(ids, (id) => print(id, 0), ", ");

  function print(id: NodeId, needed: number): string {
    if (nodesLeft-- <= 0) return "…";
    const [text, binding] = form(id);
    return binding < needed ? `(${text})` : text;
  }

  /** A variable of an enum stands as a condition once only its first two members are left. */
  function printCondition(id: NodeId, needed: number): string {
    const members = problem.variables[id]?.members;
    return members ? `${print(id, 0)} == ${members[1]}` : print(id, needed);
  }

  function argumentList(node: GlobalNode): string {
    const given: Readonly<Record<string, unknown>> = named(node, node.operands);
    const array = (ids: readonly NodeId[]): string => `[${list(ids)}]`;
    const printed = Object.entries<Role>(definitionOf(node.kind).signature).flatMap(([name, role]) => {
      const value = given[name];
      if (role === "base") return [];
      if (role === "constant") return String(value);
      if (role === "constants") return `[${abridged(value as number[], String, ", ")}]`;
      if (role === "grid") return `[${abridged(value as NodeId[][], array, ", ")}]`;
      if (role === "items" || role === "number") return list([value].flat() as NodeId[]);
      return isList(role) ? array(value as NodeId[]) : "…";
    });
    return printed.join(", ");
  }

  function form(id: NodeId): [text: string, binding: number] {
    const node = problem.nodes[id];
    const { operands } = node;
    const infix = INFIX[node.kind];
    if (operands.length === 0 && infix) return [String(node.kind === "and"), BINDING.atom];
    const members = problem.variables[operands[0]]?.members;
    if (infix) {
      const [symbol, binding] = infix;
      const other = problem.nodes[operands[1]];
      const member = binding === BINDING.comparison && other.kind === "constant" && members?.[other.value];
      if (member) return [print(operands[0], 0) + symbol + member, binding];
      const bindingAt = (index: number): number => (index === 0 && binding === BINDING.product ? binding : binding + 1);
      const part = binding <= BINDING.and ? printCondition : print;
      return [abridged([...operands.keys()], (index) => part(operands[index], bindingAt(index)), symbol), binding];
    }
    switch (node.kind) {
      case "variable":
        return [problem.variables[id].name, BINDING.atom];
      case "constant":
        return [String(node.value), node.value < 0 ? BINDING.prefix : BINDING.atom];
      case "sum": {
        const terms = operands
          .slice(0, 2 * MOST_ITEMS)
          .map((operand, index): [number, string] => [node.weights[index], print(operand, BINDING.product)]);
        if (terms.length < operands.length) terms.push([1, "…"]);
        return [printSum(terms, node.offset), BINDING.sum];
      }
      case "not":
        if (members) return [`${print(operands[0], 0)} == ${members[0]}`, BINDING.comparison];
        return [`!${print(operands[0], BINDING.atom)}`, BINDING.prefix];
      case "member":
        return [`${print(operands[0], BINDING.sum)} in ${printDomain(node.set, members)}`, BINDING.comparison];
      case "element":
        return [`[${list(operands.slice(1))}][${print(operands[0], 0)}]`, BINDING.atom];
      case "natural":
        return form(operands[0]);
      case "digitSum":
      case "reverseDigits":
        return [`${node.kind}(${list(operands)}${node.base === 10 ? "" : `, ${node.base}`})`, BINDING.atom];
      case "choose": {
        const condition = printCondition(operands[0], BINDING.or);
        const [yes, no] = operands.slice(1).map((operand) => print(operand, BINDING.or));
        return [`${condition} ? ${yes} : ${no}`, BINDING.choice];
      }
      default:
        if (isGlobal(node)) return [`${nameOf(node.kind)}(${argumentList(node)})`, BINDING.atom];
        return [`${node.kind}(${list(operands)})`, BINDING.atom];
    }
  }

  return print(root, role === "term" ? BINDING.product : 0);
}
