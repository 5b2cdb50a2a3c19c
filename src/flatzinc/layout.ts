import {
  type Constraint,
  type Node,
  type NodeId,
  type Problem,
  VARIABLE_NODE,
  type Variable,
} from "../model/problem.js";
import { type Draft, type DraftId, NO_TERM } from "./draft.js";
import { Inlining } from "./inline.js";

export interface Layout extends Pick<Problem, "variables" | "nodes" | "constraints"> {
  /** The node of a term that is a constant or has been kept. */
  readonly idOf: (term: DraftId) => NodeId;
}

/** Puts a draft in a problem's order, and uses it up. `named` are the terms that output, search or the objective need. */
export function layOut(draft: Draft, named: readonly DraftId[]): Layout {
  for (const term of named) {
    draft.keep(term);
    draft.uses[term]++;
  }
  const inlining = new Inlining(draft);
  const ids = new Int32Array(draft.nodes.length);
  const idOf = (term: DraftId): NodeId => ids[inlining.replacements[term]];

  const variables: Variable[] = [];
  const equated: DraftId[] = [];
  draft.variables.forEach((variable, term) => {
    if (!variable?.isKept || (draft.uses[term] === 0 && variable.definition === NO_TERM)) return;
    ids[term] = variables.push({ name: variable.name, domain: inlining.domainOf(variable) }) - 1;
    if (variable.definition !== NO_TERM) equated.push(term, variable.definition);
  });

  const nodes: Node[] = variables.map(() => VARIABLE_NODE);
  for (const term of inlining.order) {
    const node = draft.nodes[term];
    const operands = node.operands as NodeId[];
    for (let index = 0; index < operands.length; index++) operands[index] = idOf(operands[index]);
    ids[term] = nodes.push(node) - 1;
  }

  const constraints = draft.required.map((term): Constraint => ({ node: idOf(term) }));
  const require = (node: Node): void => void constraints.push({ node: nodes.push(node) - 1 });
  for (let index = 0; index < equated.length; index += 2)
    require({ operands: [idOf(equated[index]), idOf(equated[index + 1])], kind: "equal" });
  for (const term of inlining.narrower) require({ operands: [idOf(term)], kind: "member", set: draft.domainOf(term) });
  return { variables, nodes, constraints, idOf };
}
