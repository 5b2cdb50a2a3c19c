import { type Domain, highest, lowest, memberAtLeast, sizeOf } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import type { Part } from "./space.js";

/** A domain with more values than this is cut into slices, so that propagation can dismiss many values at once. */
const MOST_VALUES_TRIED = 128;
const SLICES = 16;

/** A part whose count the cache does not have. */
export interface Task {
  readonly part: Part;
  readonly key: Uint8Array;
}

/** The product of the parts into which one branch has fallen. */
export class Product {
  /** The product of the parts that are counted. */
  value = 1n;
  /** The parts that are not yet begun. The last goes first. */
  readonly tasks: Task[] = [];
  /** The cache's moment when the first part was begun. */
  readonly cacheMoment: number;

  constructor(cacheMoment: number) {
    this.cacheMoment = cacheMoment;
  }
}

/** A part that is being counted: a sum over the branches of one variable, each a range of its values. */
export class Frame {
  readonly task: Task;
  readonly variable: NodeId;
  /** The cache's moment when it began. */
  readonly cacheMoment: number;
  /** The sum over the finished branches. */
  total = 0n;
  /** The current branch: its range, and once it is propagated, its parts. */
  min = -Infinity;
  max = -Infinity;
  product: Product | undefined;
  private readonly domain: Domain;
  private readonly width: number;
  private readonly branchCount: number;
  private begun = 0;

  constructor(task: Task, variable: NodeId, domain: Domain, cacheMoment: number) {
    const size = sizeOf(domain);
    const isSliced = size > MOST_VALUES_TRIED;
    this.task = task;
    this.variable = variable;
    this.cacheMoment = cacheMoment;
    this.domain = domain;
    this.width = isSliced ? Math.ceil((highest(domain) - lowest(domain) + 1) / SLICES) : 1;
    this.branchCount = isSliced ? SLICES : size;
  }

  /** Moves on to the next branch, and says whether there is one. */
  advance(): boolean {
    if (this.max === highest(this.domain)) return false;
    this.min = memberAtLeast(this.domain, this.max + 1);
    this.max = Math.min(this.min + (this.width - 1), highest(this.domain));
    this.begun++;
    return true;
  }

  /** The share of this frame that is done, given that of its current branch. */
  shareWith(branchShare: number): number {
    return Math.max(this.begun - 1 + branchShare, 0) / this.branchCount;
  }
}
