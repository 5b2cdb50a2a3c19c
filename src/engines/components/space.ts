import type { Domain } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Key } from "./key.js";
import type { Tables } from "./pairs/tables.js";

/**
 * Open variables that constraints tie to one another and to no other, followed by whatever nodes a space needs to
 * remember those ties. The ids ascend. An open variable that nothing constrains is a part of one node.
 */
export type Part = readonly NodeId[];

export type Verdict = "possible" | "impossible" | "paused";

/** The state in which a count branches: the variables' domains, and what is left of the constraints. */
export interface Space {
  readonly work: number;
  /** The whole problem, before the first propagation. */
  readonly whole: Part;
  /** A variable's values. A space may number them in its own way. */
  domainOf(variable: NodeId): Domain;
  /** Opens a branch in which a variable lies between two of its values. `propagate` must follow. */
  decide(variable: NodeId, min: number, max: number): void;
  /** Closes the latest branch. */
  undo(): void;
  /** Narrows the part in which the latest branch was opened. After "paused" it must be called again. */
  propagate(part: Part, budget: number): Verdict;
  /** The parts into which a propagated part has fallen. Every constraint that none of them holds is entailed. */
  split(part: Part): Part[];
  /** Writes a key that only parts with the same solutions have. */
  describe(part: Part, key: Key): void;
  /** For each variable, those that share an open constraint with it. */
  neighbours(): Steps<Set<NodeId>[]>;
  /** Where a space has these, a value is its position in them. */
  readonly tables?: Tables;
}
