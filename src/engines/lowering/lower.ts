import { Encoder } from "../../encoding/encoder.js";
import type { Thresholds } from "../../encoding/thresholds.js";
import { isCondition, isGlobal, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { largestInnerSum } from "../../presolve/overflow/overflow.js";
import type { Presolved } from "../../presolve/presolve.js";
import { negated, TRUE, type View } from "../../propagation/literals.js";
import { Network } from "../../propagation/network.js";
import { Conditions } from "./conditions.js";
import { postGlobal, postImplied, withoutEnormousGlobals } from "./globals.js";
import { postPairTables } from "./pair-tables.js";
import { postParities } from "./parities.js";
import { assignRoles } from "./roles.js";
import { Views } from "./views.js";

/** Below this magnitude, bounds and the sums of a few of them fit 32 bits. */
const LARGEST_SMALL = 2 ** 28;
const NODES_PER_PAUSE = 512;

/** A problem as a network. */
export interface Lowered {
  readonly presolved: Presolved;
  /** The presolved problem, with any global that could not be encoded decomposed. */
  readonly problem: Problem;
  readonly network: Network;
  /** For adding to the network. */
  readonly encoder: Encoder;
  /** What stands for each node. */
  readonly views: Views;
  /** Each of the problem's variables. */
  readonly variables: readonly View[];
  /** What an optimising search makes small. */
  readonly cost: View | undefined;
}

/** Gives each node that is needed a view or a literal, operands first, and then posts the constraints. */
function* post(presolved: Presolved, encoder: Encoder): Steps<Views> {
  const { variables, nodes, objective } = presolved.problem;
  const roles = assignRoles(presolved);
  if (nodes.length > NODES_PER_PAUSE) yield;
  const views = new Views(presolved, roles, encoder);
  const conditions = new Conditions(presolved.problem, roles, views, encoder);
  for (let id = 0, load = 0; id < nodes.length; id++) {
    // One node may have thousands of operands.
    load += 1 + (nodes[id].operands.length >> 2);
    if (load >= NODES_PER_PAUSE) {
      load = 0;
      yield;
    }
    if (id < variables.length) views.declare(id, variables[id].domain);
    else if (roles.needs[id] === 0) continue;
    else if (isCondition(nodes[id].kind)) views.literals[id] = conditions.reify(id);
    // A sum is usually opened by the comparison above it, and only gets a variable if something asks for one.
    else if (nodes[id].kind === "sum") views.operandsOf(nodes[id]);
    else views.byNode[id] = views.compute(id);
  }
  // Once the objective has a variable, a condition on the same sum is a bound on that.
  if (objective) views.viewOf(objective.node);
  for (let index = 0; index < roles.constraints.length; index++) {
    if (index % NODES_PER_PAUSE === NODES_PER_PAUSE - 1) yield;
    const id = roles.constraints[index];
    const node = nodes[id];
    if (isGlobal(node)) yield* postGlobal(node, views.operandsOf(node), encoder);
    else if (isCondition(node.kind)) conditions.imply(TRUE, node, true);
    else encoder.clause(views.literalOf(id));
  }
  yield* postPairTables(presolved.problem, views, encoder);
  yield* postParities(presolved, views, encoder);
  yield* encoder.finish();
  yield* postImplied(presolved.problem, (id) => views.viewOf(id), encoder);
  return views;
}

/** Builds the network for a presolved problem. Its helper variables need not be determined by the problem's own. */
export function* lower(presolved: Presolved, thresholds?: Thresholds): Steps<Lowered> {
  const prepared = yield* withoutEnormousGlobals(presolved);
  const { min, max } = prepared.ranges;
  const { nodes, constraints } = prepared.problem;
  const isSmall =
    min.every((value, id) => value > -LARGEST_SMALL && max[id] < LARGEST_SMALL) &&
    constraints.every(({ node }) => largestInnerSum(nodes[node], prepared.ranges) < LARGEST_SMALL);
  const network = new Network(isSmall ? Int32Array : Float64Array, presolved.problem.variables.length);
  const encoder = new Encoder(network, thresholds);
  const views = yield* post(prepared, encoder);
  const { variables, objective } = presolved.problem;
  const value = objective && views.viewOf(objective.node);
  if (nodes.length > NODES_PER_PAUSE) yield;
  network.commit();
  return {
    presolved,
    problem: prepared.problem,
    network,
    encoder,
    views,
    variables: variables.map((_, id) => views.viewOf(id)),
    cost: value && objective.sense === "maximize" ? negated(value) : value,
  };
}
