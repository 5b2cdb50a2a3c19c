// The globals, which presolve leaves only as whole constraints.
import { allDifferent } from "../../constraints/all-different/encoding.js";
import { ENCODINGS, type Encoding, provide } from "../../constraints/encoding.js";
import { named } from "../../constraints/registry.js";
import { table } from "../../constraints/table/encoding.js";
import type { Encoder } from "../../encoding/encoder.js";
import {
  type GlobalKind,
  type GlobalNode,
  isGlobal,
  type Node,
  type NodeId,
  type Problem,
} from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { Builder } from "../../presolve/normal-form/builder.js";
import { decompose } from "../../presolve/normal-form/decompose.js";
import { largestInnerSum } from "../../presolve/overflow/overflow.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { View } from "../../propagation/literals.js";
import { resourcesOf } from "./resources.js";

// The solver states these of its own accord.
provide(allDifferent, table);

export function encodingOf(kind: GlobalKind): Encoding<GlobalKind> {
  return ENCODINGS.get(kind) as Encoding<GlobalKind>;
}

export function* postGlobal(node: GlobalNode, views: readonly View[], encoder: Encoder): Steps<void> {
  yield* encodingOf(node.kind).post(named(node, views), encoder) ?? [];
}

export function* postImplied(problem: Problem, viewOf: (id: NodeId) => View, encoder: Encoder): Steps<void> {
  const resources = resourcesOf(problem, viewOf);
  for (const constraint of problem.constraints) {
    const node = problem.nodes[constraint.node];
    const steps = isGlobal(node) && encodingOf(node.kind).postImplied?.(resources, encoder);
    if (steps) return yield* steps;
  }
}

/** Decomposes the globals whose values are too great for their encodings. */
export function* withoutEnormousGlobals(presolved: Presolved): Steps<Presolved> {
  const { problem, ranges } = presolved;
  const isEnormous = (node: Node): node is GlobalNode => {
    if (!isGlobal(node)) return false;
    const { largestValue } = encodingOf(node.kind);
    let hasMixedSigns = false;
    for (let index = 0; index < node.operands.length; index++) {
      const id = node.operands[index];
      if (ranges.min[id] < -largestValue || ranges.max[id] > largestValue) return true;
      hasMixedSigns ||= ranges.min[id] < 0;
    }
    return hasMixedSigns && largestInnerSum(node, ranges) > largestValue;
  };
  if (!problem.constraints.some(({ node }) => isEnormous(problem.nodes[node]))) return presolved;
  const builder = Builder.continuing(problem);
  const constraints = [];
  for (const constraint of problem.constraints) {
    const node = problem.nodes[constraint.node];
    constraints.push(
      isEnormous(node) ? { node: yield* decompose(node, builder, "have values past 2^50") } : constraint,
    );
  }
  return { ...presolved, problem: { ...problem, nodes: builder.nodes, constraints }, ranges: builder };
}
