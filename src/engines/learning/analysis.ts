import type { Network } from "../../propagation/network.js";
import { LiteralStack, type Numbers, withRoom } from "../../propagation/storage.js";
import { BY_CLAUSE, BY_DECISION, BY_LITERAL, NO_ENTRY, type Trail } from "../../propagation/trail.js";
import type { Lowered } from "../lowering/lower.js";

// What is known of a trail entry during one analysis.
const UNSEEN = 0;
/** Its literal is a premise of the conflict. */
const NEEDED = 1;
/** It follows from the premises, or does not. */
const IMPLIED = 2;
const NOT_IMPLIED = 3;

const MOST_DEPTH = 24;
/** The work that minimising a clause may take, for each of its literals. Long reasons seldom turn out to be implied. */
const MINIMISING_WORK_PER_LITERAL = 100;

/** Is told what took part in a conflict. */
export interface Witness {
  onLiteral(signed: number, bound: number): void;
}

/**
 * Turns a conflict into a clause. Premises from the deepest level are replaced by their own premises, latest first, until
 * one is left: the first unique implication point. Premises that follow from the others are then dropped.
 */
export class Analysis {
  /** The clause. Its first literal is the one to assert, and its second is from the deepest of the other levels. */
  readonly clause: LiteralStack;
  /** That level, and how many levels the clause spans. */
  assertionLevel = 0;
  span = 0;
  work = 0;
  private readonly network: Network;
  private readonly trail: Trail;
  private readonly witness: Witness;
  private readonly onClause: (clause: number) => void;
  private readonly premises: LiteralStack;
  /** By entry: its state, and the bound that is needed of it, which may be less than it set. */
  private states: Uint8Array = new Uint8Array(256);
  private neededBounds: Numbers;
  /** The entries whose state must be reset, and the needed ones from earlier levels. */
  private readonly touched: number[] = [];
  private readonly earlier: number[] = [];
  /** By level, and by signed variable: the analysis that last saw it. */
  private levelStamps: Int32Array = new Int32Array(64);
  private readonly signedStamps: Int32Array;
  /** By signed variable: its latest entry in the clause. */
  private readonly latestKept: Int32Array;
  private readonly isTransparent: Uint8Array;
  private stamp = 0;
  private workLimit = 0;

  constructor({ network, transparent }: Lowered, witness: Witness, onClause: (clause: number) => void) {
    this.network = network;
    this.trail = network.trail;
    this.witness = witness;
    this.onClause = onClause;
    this.clause = new LiteralStack(network.Store);
    this.premises = new LiteralStack(network.Store);
    this.neededBounds = new network.Store(256);
    this.signedStamps = new Int32Array(network.trail.signedCount);
    this.latestKept = new Int32Array(network.trail.signedCount);
    this.isTransparent = new Uint8Array(network.trail.signedCount);
    for (const signed of transparent) this.isTransparent[signed] = 1;
  }

  /** Reads the network's conflict, and returns the deepest level that it depends on. */
  begin(): number {
    const { trail, premises } = this;
    premises.size = 0;
    this.network.explainConflict(premises);
    this.noteReason(trail.size);
    let level = 0;
    for (let index = 0; index < premises.size; index += 2) {
      this.lookThrough(index);
      const entry = trail.entryOf(premises.data[index], premises.data[index + 1]);
      if (entry !== NO_ENTRY) level = Math.max(level, trail.levels[entry]);
    }
    return level;
  }

  /** Derives the clause for the conflict just read, whose deepest level is `level`. */
  learn(level: number): void {
    const { trail, premises, touched } = this;
    this.states = withRoom(this.states, trail.size);
    this.neededBounds = withRoom(this.neededBounds, trail.size);
    this.levelStamps = withRoom(this.levelStamps, trail.level + 1);
    this.earlier.length = 0;
    this.stamp++;
    const { states } = this;
    let open = this.takePremises(level);
    let entry = trail.size;
    for (;;) {
      while (states[--entry] !== NEEDED);
      if (--open === 0) break;
      states[entry] = UNSEEN;
      this.network.explain(entry, this.neededBounds[entry], premises);
      this.noteReason(entry);
      open += this.takePremises(level);
    }
    this.writeClause(entry);
    for (const reset of touched) states[reset] = UNSEEN;
    touched.length = 0;
  }

  private noteReason(entry: number): void {
    if ((this.trail.reasons[entry] & 3) === BY_CLAUSE) this.onClause(this.trail.reasons[entry] >> 2);
  }

  /** Replaces a transparent premise by the one literal that implied it, if one did. */
  private lookThrough(index: number): void {
    const { trail } = this;
    const { data } = this.premises;
    if (this.isTransparent[data[index]] === 0) return;
    const entry = trail.latest[data[index]];
    if (entry === NO_ENTRY || (trail.reasons[entry] & 3) !== BY_LITERAL) return;
    data[index] = trail.reasons[entry] >> 2;
    data[index + 1] = trail.details[entry];
  }

  /** Marks the entries behind the pending premises. Returns how many new ones are at `level`. */
  private takePremises(level: number): number {
    const { trail, states, neededBounds } = this;
    const { data, size } = this.premises;
    let added = 0;
    for (let index = 0; index < size; index += 2) {
      this.lookThrough(index);
      const signed = data[index] | 0;
      const bound = data[index + 1];
      const entry = trail.entryOf(signed, bound);
      if (entry === NO_ENTRY || trail.levels[entry] === 0) continue;
      if (states[entry] === NEEDED) {
        if (bound > neededBounds[entry]) neededBounds[entry] = bound;
        continue;
      }
      states[entry] = NEEDED;
      neededBounds[entry] = bound;
      this.touched.push(entry);
      this.witness.onLiteral(signed, bound);
      this.levelStamps[trail.levels[entry]] = this.stamp;
      if (trail.levels[entry] === level) added++;
      else this.earlier.push(entry);
    }
    this.work += 20 + 4 * size;
    this.premises.size = 0;
    return added;
  }

  private writeClause(implicationPoint: number): void {
    const { trail, clause, earlier, signedStamps, stamp } = this;
    let kept = 0;
    this.workLimit = this.work + MINIMISING_WORK_PER_LITERAL * earlier.length;
    for (const entry of earlier) if (!this.follows(entry, this.neededBounds[entry], 0)) earlier[kept++] = entry;
    earlier[kept++] = implicationPoint;
    // The latest entry goes first, and one from the next deepest level second. Of two on one variable, the later is enough.
    const { latestKept } = this;
    let second = 0;
    for (let index = 0; index < kept; index++) {
      const entry = earlier[index];
      const signed = trail.signed[entry];
      if (signedStamps[signed] !== stamp || latestKept[signed] < entry) latestKept[signed] = entry;
      signedStamps[signed] = stamp;
    }
    clause.size = 0;
    this.assertionLevel = 0;
    this.span = 0;
    for (let index = kept - 1; index >= 0; index--) {
      const entry = earlier[index];
      const signed = trail.signed[entry];
      const level = trail.levels[entry];
      if (latestKept[signed] !== entry) continue;
      if (entry !== implicationPoint && level > this.assertionLevel) {
        this.assertionLevel = level;
        second = clause.size;
      }
      if (this.levelStamps[level] === stamp) this.span++;
      this.levelStamps[level] = 0;
      clause.push(signed ^ 1, 1 - this.neededBounds[entry]);
    }
    if (second > 2) clause.swap(2, second);
  }

  /** Whether an entry's bound follows from the needed entries before it. */
  private follows(entry: number, bound: number, depth: number): boolean {
    const { trail, premises, states } = this;
    if (trail.reasons[entry] === BY_DECISION || depth > MOST_DEPTH || this.work > this.workLimit) return false;
    const start = premises.size;
    this.network.explain(entry, bound, premises);
    const end = premises.size;
    let isImplied = true;
    for (let index = start; index < end && isImplied; index += 2) {
      const premiseBound = premises.data[index + 1];
      const premise = trail.entryOf(premises.data[index] | 0, premiseBound);
      if (premise === NO_ENTRY || trail.levels[premise] === 0) continue;
      if (states[premise] === UNSEEN) {
        const isPossible = this.levelStamps[trail.levels[premise]] === this.stamp;
        states[premise] = isPossible && this.follows(premise, trail.after[premise], depth + 1) ? IMPLIED : NOT_IMPLIED;
        this.touched.push(premise);
      }
      isImplied =
        states[premise] === IMPLIED || (states[premise] === NEEDED && this.neededBounds[premise] >= premiseBound);
    }
    this.work += 10 + 2 * (end - start);
    premises.size = start;
    return isImplied;
  }
}
