import { exactSizeOf, sizeOf, valuesOf } from "../../model/domain.js";
import type { NodeId, Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { lower } from "../lowering/lower.js";
import { Declined, type Outcome, type Search } from "../search.js";
import { CACHE_BYTES, CountCache } from "./cache.js";
import { contract, type Progress } from "./contraction/contraction.js";
import { withoutDependents } from "./dependents.js";
import { Frame, Product, type Task } from "./frame.js";
import { GeneralSpace } from "./general/general-space.js";
import { Key } from "./key.js";
import { rankVariables } from "./order.js";
import { PairSpace } from "./pairs/pair-space.js";
import { tabulate } from "./pairs/tables.js";
import type { Part, Space } from "./space.js";

const WORK_PER_BRANCH = 120;
const WORK_PER_PART = 80;
const WORK_PER_KEY_BYTE = 4;
const WORK_PER_RANKING_STEP = 100_000;
/** The frames on the stack may list this many nodes between them. */
const MOST_NODES_HELD = 2 ** 24;
/** Most counts end in this much work, and never need a contraction. */
const CONTRACTION_HANDICAP = 2_000_000;
/** The work that the search gets for each unit of a contraction's: while no end is near, or by which of them looks quicker. */
const FAVOUR_IF_FAR = 0.5;
const FAVOUR_IF_SLOWER = 0.05;
const FAVOUR_IF_QUICKER = 4;
/** In this much work, a search often does far better than its share promised. */
const FAR = 1e10;

/**
 * Counts without listing: branch, propagate, split what is left into independent parts, and multiply their counts, each
 * of which is cached. Only shown variables are branched on while a part has any; a part without is worth 0 or 1.
 *
 * The stack alternates sums and products: `root` is the product for the whole problem, each frame counts one part of the
 * product below it, and holds the product for its current branch.
 *
 * Where the space has tables and no open variable is hidden, it takes turns with a contraction.
 * The first to end has the count.
 */
export class ComponentSearch implements Search {
  readonly engine = "components";
  readonly values: readonly number[] = [];
  readonly cache: CountCache;
  nodes = 0;
  /** How many parts were looked up in the cache, and how many were found. */
  lookups = 0;
  hits = 0;
  /** The greatest count of any part or product so far. If there is a solution at all, a listing must go through as many. */
  greatestCount = 0n;
  private readonly space: Space;
  private readonly key: Key = new Key();
  /** By variable. */
  private readonly isShown: Uint8Array;
  private readonly frames: Frame[] = [];
  private root: Product | undefined;
  /** The ranking of the variables. It waits for the first propagation, which may remove most of the graph. */
  private readonly ranking: Steps<Int32Array>;
  private ranks: Int32Array | undefined;
  private contraction: Steps<bigint | undefined> | undefined;
  private readonly progress: Progress = { work: 0, forecast: Infinity };
  /** The work at which the contraction takes its next step. */
  private nextContraction: number = CONTRACTION_HANDICAP;
  private isPropagating = true;
  private nodesHeld = 0;
  private steps = 0;

  constructor(space: Space, problem: Problem, cacheBytes: number) {
    this.space = space;
    this.cache = new CountCache(cacheBytes);
    this.isShown = new Uint8Array(problem.variables.length);
    for (const variable of problem.shown) this.isShown[variable] = 1;
    this.ranking = this.rankInSteps(cacheBytes);
  }

  get work(): number {
    return this.steps + this.space.work + this.progress.work;
  }

  /** A product adds to the count only when it is down to its last part, since any other might have no solution. */
  get count(): bigint {
    const proved = (product: Product | undefined, last: bigint): bigint =>
      product?.tasks.length === 0 ? product.value * last : 0n;
    return proved(
      this.root,
      this.frames.reduceRight((last, frame) => frame.total + proved(frame.product, last), 1n),
    );
  }

  get share(): number | undefined {
    if (this.root?.tasks.length !== 0) return undefined;
    return this.frames.length === 0 ? 1 : this.frames.reduceRight((share, frame) => frame.shareWith(share), 0);
  }

  /** The work in which it expects to end, if its contraction has a plan. Unlike a share, this is reliable. */
  get workLeft(): number {
    return this.progress.forecast - this.progress.work;
  }

  run(budget: number): Outcome {
    const end = this.work + budget;
    while (this.frames.length > 0 || this.root?.tasks.length !== 0) {
      if (this.work >= end) return "paused";
      const frame = this.frames.at(-1);
      const product = frame ? frame.product : this.root;
      if (this.isPropagating) this.propagate(frame, end - this.work);
      else if (!this.ranks) this.rank();
      else if (this.contraction && this.work >= this.nextContraction) this.contract(this.contraction);
      else if (product && product.tasks.length > 0) this.begin(product.tasks.pop() as Task, this.ranks);
      else this.nextBranch(frame as Frame);
    }
    return "finished";
  }

  private *rankInSteps(bytes: number): Steps<Int32Array> {
    const { space, isShown } = this;
    const domains = Array.from(isShown, (_, variable) => space.domainOf(variable));
    const sizes = domains.map(sizeOf);
    const ranks = yield* rankVariables(yield* space.neighbours(), sizes, isShown);
    if (space.tables && sizes.every((size, variable) => size === 1 || isShown[variable] === 1))
      this.contraction = contract(space.tables, domains.map(valuesOf), ranks, bytes, this.progress);
    return ranks;
  }

  private rank(): void {
    const step = this.ranking.next();
    if (step.done) this.ranks = step.value;
    else this.steps += WORK_PER_RANKING_STEP;
  }

  /** One step of the contraction, for which the search then gets its due. */
  private contract(contraction: Steps<bigint | undefined>): void {
    const { progress, work, workLeft } = this;
    const { done, value } = contraction.next();
    const searched = this.work - progress.work;
    const isQuicker = searched / (this.share ?? 0) - searched < workLeft;
    const favour = workLeft > FAR ? FAVOUR_IF_FAR : isQuicker ? FAVOUR_IF_QUICKER : FAVOUR_IF_SLOWER;
    this.nextContraction += (this.work - work) * (1 + favour);
    if (!done) return;
    this.nextContraction = progress.forecast = Infinity;
    if (value === undefined) return;
    this.frames.length = 0;
    this.root = new Product(0);
    this.root.value = value;
  }

  private propagate(frame: Frame | undefined, budget: number): void {
    const whole = frame?.task.part ?? this.space.whole;
    const verdict = this.space.propagate(whole, budget);
    if (verdict === "paused") return;
    this.isPropagating = false;
    const product = new Product(this.cache.moment);
    if (verdict === "possible") this.factorise(whole, product);
    else product.value = 0n;
    if (frame) frame.product = product;
    else this.root = product;
  }

  /** Multiplies the parts whose counts are known into a product, and leaves the others as its tasks. */
  private factorise(whole: Part, product: Product): void {
    const { space, key } = this;
    for (const part of space.split(whole)) {
      this.steps += WORK_PER_PART;
      if (part.length === 1) {
        if (this.isShown[part[0]] === 1) product.value *= exactSizeOf(space.domainOf(part[0]));
        continue;
      }
      key.size = 0;
      space.describe(part, key);
      this.steps += WORK_PER_KEY_BYTE * key.size;
      const count = this.cache.get(key.bytes, key.size);
      this.lookups++;
      if (count === undefined) product.tasks.push({ part, key: key.bytes.slice(0, key.size) });
      else {
        this.hits++;
        product.value *= count;
      }
    }
    if (product.value === 0n) product.tasks.length = 0;
    // Small parts go first: they fail sooner, and the lower bound can then grow while the largest is counted.
    if (product.tasks.length > 1) product.tasks.sort((left, right) => right.part.length - left.part.length);
  }

  private begin(task: Task, ranks: Int32Array): void {
    const { part } = task;
    this.nodesHeld += part.length;
    if (this.nodesHeld > MOST_NODES_HELD) throw new Declined("components", "it is too large, and does not fall apart");
    let variable: NodeId = part[0];
    for (let index = 1; index < part.length && part[index] < ranks.length; index++) {
      if (ranks[part[index]] > ranks[variable]) variable = part[index];
    }
    const frame = new Frame(task, variable, this.space.domainOf(variable), this.cache.moment);
    this.frames.push(frame);
    this.nextBranch(frame);
  }

  /** Adds up and undoes a frame's current branch, if it has one. Then decides the next, or ends the frame. */
  private nextBranch(frame: Frame): void {
    if (frame.product) {
      frame.total += frame.product.value;
      frame.product = undefined;
      this.space.undo();
    }
    this.steps += WORK_PER_BRANCH;
    if (frame.total > this.greatestCount) this.greatestCount = frame.total;
    const isWitnessed = frame.total > 0n && this.isShown[frame.variable] === 0;
    if (isWitnessed || !frame.advance()) this.end(frame);
    else {
      this.nodes++;
      this.space.decide(frame.variable, frame.min, frame.max);
      this.isPropagating = true;
    }
  }

  /**
   * Propagation need only be sound for the whole problem, so beside a part with no solution it may remove anything, and a count
   * may come out too low. Counts are therefore withdrawn from the cache if a part that was waiting while they were made
   * turns out to have no solution, or is abandoned unproved.
   */
  private end({ task, total, cacheMoment }: Frame): void {
    const { frames, cache } = this;
    frames.pop();
    this.nodesHeld -= task.part.length;
    cache.set(task.key, total);
    const product = (frames.at(-1)?.product ?? this.root) as Product;
    product.value *= total;
    if (product.value > this.greatestCount) this.greatestCount = product.value;
    if (total > 0n) return;
    cache.withdraw(product.cacheMoment, product.tasks.length > 0 ? cache.moment : cacheMoment);
    product.tasks.length = 0;
  }
}

export function* startComponents(whole: Presolved, cacheBytes = CACHE_BYTES): Steps<ComponentSearch> {
  const presolved = yield* withoutDependents(whole);
  const tables = yield* tabulate(presolved);
  const space = tables ? new PairSpace(tables) : new GeneralSpace(presolved, yield* lower(presolved));
  return new ComponentSearch(space, presolved.problem, cacheBytes);
}
