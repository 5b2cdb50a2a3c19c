import { type Literal, type Signed, times, viewOf } from "./literals.js";
import type { Explainer } from "./propagator.js";
import { BY_EXPLAINER, DIFFERENCES, reasonOf } from "./reasons.js";
import { implying, type Statement } from "./statement.js";
import { FIRST_ROOM, Lists, type LiteralStack, type Numbers, type NumbersType, withRoom } from "./storage.js";
import { EDGES_FROM_IT, EDGES_UNDER_IT } from "./subscribers.js";
import type { Trail } from "./trail.js";

// An edge says: if its condition holds, target >= source + gap. Each is followed by itself as seen from the other end.
const SOURCE = 0;
const TARGET = 1;
const GAP = 2;
const CONDITION = 3;
const CONDITION_BOUND = 4;
const EDGE = 5;

const REASON = reasonOf(BY_EXPLAINER, DIFFERENCES);

/** Inequalities between two variables, each under a condition: the precedences of schedules, and much else. */
export class Differences implements Explainer {
  visits = 0;
  /** By signed variable: the edges from it, and the edges whose condition is on it. */
  private readonly outgoing: Lists = new Lists(Int32Array);
  private readonly enabled: Lists = new Lists(Int32Array);
  private edges: Numbers;
  private size = 0;
  /** The edges before this have been propagated at least once. */
  private started = 0;
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    this.trail = trail;
    this.edges = new Store(FIRST_ROOM);
  }

  /** `condition` implies `target >= source + gap`. */
  add(source: Signed, gap: number, target: Signed, condition: Literal): void {
    const edge = this.size;
    this.size += 2 * EDGE;
    this.edges = withRoom(this.edges, this.size);
    this.write(edge, source, gap, target, condition);
    this.write(edge + EDGE, target ^ 1, gap, source ^ 1, condition);
    if (this.trail.holds(condition)) return;
    this.enabled.push(condition.signed, edge);
    this.trail.subscribers[condition.signed] |= EDGES_UNDER_IT;
  }

  /**
   * If any edge is new, propagates each once, sources before their targets. In any other order, the bounds of a long chain would
   * advance by one link a pass.
   */
  start(): boolean {
    const { outgoing, edges, trail } = this;
    if (this.size === this.started) return true;
    this.started = this.size;
    outgoing.allowKeys(trail.signedCount);
    const finished: Signed[] = [];
    const cursors = new Int32Array(trail.signedCount).fill(-1);
    for (let root = 0; root < trail.signedCount; root++) {
      if (cursors[root] >= 0 || outgoing.start(root) === outgoing.end(root)) continue;
      for (const path = [root]; path.length > 0; ) {
        const signed = path[path.length - 1];
        if (cursors[signed] < 0) cursors[signed] = outgoing.start(signed);
        if (cursors[signed] === outgoing.end(signed)) finished.push(path.pop() as Signed);
        else {
          const edge = outgoing.data[cursors[signed]++];
          const isActive = trail.lower[edges[edge + CONDITION]] >= edges[edge + CONDITION_BOUND];
          if (isActive && cursors[edges[edge + TARGET]] < 0) path.push(edges[edge + TARGET]);
        }
      }
    }
    return finished.reverse().every((signed) => this.onSource(signed));
  }

  /** Each says that `target >= source + gap`: for sure if it is active, and else under a condition. */
  edgesFrom(source: Signed): { target: Signed; gap: number; isActive: boolean }[] {
    const { trail, edges, outgoing } = this;
    outgoing.allowKeys(trail.signedCount);
    return Array.from(outgoing.data.subarray(outgoing.start(source), outgoing.end(source)), (edge) => ({
      target: edges[edge + TARGET],
      gap: edges[edge + GAP],
      isActive: trail.lower[edges[edge + CONDITION]] >= edges[edge + CONDITION_BOUND],
    }));
  }

  /** After a signed variable rose. */
  onSource(source: Signed): boolean {
    const { trail, edges, outgoing } = this;
    const { lower } = trail;
    const { data } = outgoing;
    const end = outgoing.end(source);
    const from = lower[source];
    this.visits += end - outgoing.start(source);
    for (let index = outgoing.start(source); index < end; index++) {
      const edge = data[index];
      const target = edges[edge + TARGET] | 0;
      const bound = from + edges[edge + GAP];
      if (bound <= lower[target]) continue;
      const condition = edges[edge + CONDITION] | 0;
      const conditionBound = edges[edge + CONDITION_BOUND];
      if (lower[condition] >= conditionBound) {
        if (!trail.raise(target, bound, REASON, edge)) return false;
      } else if (bound + lower[target ^ 1] > 0) trail.raise(condition ^ 1, 1 - conditionBound, REASON, ~edge);
    }
    return true;
  }

  /** After a signed variable that conditions are on rose from `before` to `after`. */
  onCondition(signed: Signed, before: number, after: number): boolean {
    const { trail, edges, enabled } = this;
    for (let index = enabled.start(signed), end = enabled.end(signed); index < end; index++) {
      const edge = enabled.data[index];
      if (edges[edge + CONDITION_BOUND] <= before || edges[edge + CONDITION_BOUND] > after) continue;
      for (let side = edge; side <= edge + EDGE; side += EDGE) {
        const bound = trail.lower[edges[side + SOURCE]] + edges[side + GAP];
        if (!trail.raise(edges[side + TARGET], bound, REASON, side)) return false;
      }
    }
    return true;
  }

  /** The detail of an entry is its edge; inverted, if the edge ruled out its own condition. */
  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail, edges } = this;
    const detail = trail.details[entry] | 0;
    if (detail >= 0) {
      premises.push(this.explainShift(entry, premises), bound - edges[detail + GAP]);
      return;
    }
    const edge = ~detail;
    const opposite = edges[edge + TARGET] ^ 1;
    const ceiling = trail.lowerBefore(opposite, entry);
    premises.push(opposite, ceiling);
    premises.push(edges[edge + SOURCE], 1 - ceiling - edges[edge + GAP]);
  }

  explainShift(entry: number, premises: LiteralStack): Signed {
    const edge = this.trail.details[entry] | 0;
    if (edge < 0) return -1;
    if (this.edges[edge + CONDITION] > 1)
      premises.push(this.edges[edge + CONDITION], this.edges[edge + CONDITION_BOUND]);
    return this.edges[edge + SOURCE];
  }

  /** The inequality behind an entry. */
  statementOf(entry: number): Statement {
    const detail = this.trail.details[entry] | 0;
    const [source, target, gap, signed, bound] = this.edges.subarray(detail < 0 ? ~detail : detail);
    return implying({ signed, bound }, { terms: [times(1, viewOf(source)), times(-1, viewOf(target))], limit: -gap });
  }

  private write(edge: number, source: Signed, gap: number, target: Signed, condition: Literal): void {
    const { edges } = this;
    edges[edge + SOURCE] = source;
    edges[edge + TARGET] = target;
    edges[edge + GAP] = gap;
    edges[edge + CONDITION] = condition.signed;
    edges[edge + CONDITION_BOUND] = condition.bound;
    this.outgoing.push(source, edge);
    this.trail.subscribers[source] |= EDGES_FROM_IT;
  }
}
