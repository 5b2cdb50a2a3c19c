import type { Literal, Signed } from "../../../propagation/literals.js";
import type { Network } from "../../../propagation/network.js";
import { BY_CLAUSE, BY_DECISION, isOneLiteral, kindOf, referenceOf } from "../../../propagation/reasons.js";
import { LiteralStack, type Numbers, withRoom } from "../../../propagation/storage.js";
import { NO_ENTRY, type Trail } from "../../../propagation/trail.js";
import type { ActivityBrancher } from "./by-activity.js";
import type { ClauseDatabase } from "./clause-database.js";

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

/**
 * Turns a conflict into a clause. Premises from the deepest level are replaced by their own premises, latest first, until
 * one is left: the first unique implication point. Premises that follow from the others are then dropped.
 */
export class Analysis {
  /** The clause. Its first literal is the one to assert, and its second is from the deepest of the other levels. */
  readonly clause: LiteralStack;
  /** That level, and the clause's LBD: how many levels its literals are on. */
  assertionLevel = 0;
  lbd = 0;
  work = 0;
  private readonly network: Network;
  private readonly trail: Trail;
  private readonly activity: ActivityBrancher;
  private readonly database: ClauseDatabase;
  private readonly premises: LiteralStack;
  /** By entry: its state, and the bound that is needed of it, which may be less than it set. */
  private states: Uint8Array = new Uint8Array(0);
  private neededBounds: Numbers;
  /** The entries whose state must be reset, and the needed ones from earlier levels. */
  private readonly touched: number[] = [];
  private readonly earlier: number[] = [];
  /** By level, and by signed variable: the analysis that last saw it. */
  private levelStamps: Int32Array = new Int32Array(0);
  private signedStamps: Int32Array = new Int32Array(0);
  /** By level: the reason that last had a premise there. */
  private reasonStamps: Int32Array = new Int32Array(0);
  private reasonStamp = 0;
  private floor = 0;
  /** By signed variable: its latest entry in the clause. */
  private latestKept: Int32Array = new Int32Array(0);
  private isTransparent: Uint8Array = new Uint8Array(0);
  private stamp = 0;
  private workLimit = 0;

  constructor(network: Network, transparent: readonly Signed[], activity: ActivityBrancher, database: ClauseDatabase) {
    this.network = network;
    this.trail = network.trail;
    this.activity = activity;
    this.database = database;
    this.clause = new LiteralStack(network.Store);
    this.premises = new LiteralStack(network.Store);
    this.neededBounds = new network.Store(0);
    this.grow();
    for (const signed of transparent) this.isTransparent[signed] = 1;
  }

  /** Takes in the variables that the network has gained. */
  grow(): void {
    const { signedCount } = this.trail;
    this.signedStamps = withRoom(this.signedStamps, signedCount);
    this.latestKept = withRoom(this.latestKept, signedCount);
    this.isTransparent = withRoom(this.isTransparent, signedCount);
  }

  /** Reads the network's conflict, and returns the deepest level that it depends on. */
  begin(): number {
    const { trail, premises } = this;
    premises.size = 0;
    this.network.explainConflict(premises);
    let level = 0;
    for (let index = 0; index < premises.size; index += 2) {
      this.lookThrough(index);
      const entry = trail.entryOf(premises.data[index], premises.data[index + 1]);
      if (entry !== NO_ENTRY) level = Math.max(level, trail.levels[entry]);
    }
    return level;
  }

  /** Derives the clause for the conflict just read, whose deepest level is `level`. The levels down to `floor` count as one. */
  learn(level: number, floor: number): void {
    const { trail } = this;
    this.open(floor);
    const { states } = this;
    let entry = trail.size;
    let open = this.takePremises(entry, level);
    for (;;) {
      while (states[--entry] !== NEEDED);
      if (--open === 0) break;
      open += this.resolve(entry, level);
    }
    this.writeClause(entry);
    this.close();
  }

  /** The decisions that imply a literal which holds; without one, those that imply the conflict just read. */
  decisionsBehind(literal: Literal | undefined): Literal[] {
    const { trail, premises } = this;
    const decisions: Literal[] = [];
    this.open(0);
    if (literal) {
      premises.size = 0;
      premises.push(literal.signed, literal.bound);
    }
    this.takePremises(NO_ENTRY, 0);
    for (let entry = trail.size - 1; trail.level > 0 && entry >= trail.levelStarts[1]; entry--) {
      if (this.states[entry] !== NEEDED) continue;
      if (trail.reasons[entry] === BY_DECISION)
        decisions.push({ signed: trail.signed[entry], bound: trail.after[entry] });
      else this.resolve(entry, 0);
    }
    this.close();
    return decisions.reverse();
  }

  private open(floor: number): void {
    const { trail } = this;
    this.states = withRoom(this.states, trail.size);
    this.neededBounds = withRoom(this.neededBounds, trail.size);
    this.levelStamps = withRoom(this.levelStamps, trail.level + 1);
    this.reasonStamps = withRoom(this.reasonStamps, trail.level + 1);
    this.earlier.length = 0;
    this.floor = floor;
    this.stamp++;
  }

  private close(): void {
    for (const entry of this.touched) this.states[entry] = UNSEEN;
    this.touched.length = 0;
  }

  /** Replaces a needed entry by its premises. Returns how many new ones are at `level`. */
  private resolve(entry: number, level: number): number {
    this.states[entry] = UNSEEN;
    this.network.explain(entry, this.neededBounds[entry], this.premises);
    return this.takePremises(entry, level);
  }

  /** Replaces a transparent premise by the one literal that implied it, if one did. */
  private lookThrough(index: number): void {
    const { trail } = this;
    const { data } = this.premises;
    if (this.isTransparent[data[index]] === 0) return;
    const entry = trail.latest[data[index]];
    if (entry === NO_ENTRY || !isOneLiteral(trail.reasons[entry])) return;
    data[index] = referenceOf(trail.reasons[entry]);
    data[index + 1] = trail.details[entry];
  }

  /** Marks the entries behind the pending premises, which are those of `source`. Returns how many new ones are at `level`. */
  private takePremises(source: number, level: number): number {
    const { trail, states, neededBounds, reasonStamps, floor } = this;
    const { data, size } = this.premises;
    const reasonStamp = ++this.reasonStamp | 0;
    let added = 0;
    let lbd = 0;
    for (let index = 0; index < size; index += 2) {
      this.lookThrough(index);
      const signed = data[index] | 0;
      const bound = data[index + 1];
      const entry = trail.entryOf(signed, bound);
      if (entry === NO_ENTRY) continue;
      const entryLevel = trail.levels[entry];
      if (entryLevel === 0) continue;
      const block = Math.max(entryLevel, floor);
      if (reasonStamps[block] !== reasonStamp) lbd++;
      reasonStamps[block] = reasonStamp;
      if (states[entry] === NEEDED) {
        if (bound > neededBounds[entry]) neededBounds[entry] = bound;
        continue;
      }
      states[entry] = NEEDED;
      neededBounds[entry] = bound;
      this.touched.push(entry);
      this.activity.onLiteral(signed, bound);
      this.levelStamps[entryLevel] = this.stamp;
      if (entryLevel === level) added++;
      else this.earlier.push(entry);
    }
    if (source !== NO_ENTRY && kindOf(trail.reasons[source]) === BY_CLAUSE)
      this.database.onUse(referenceOf(trail.reasons[source]), lbd + 1);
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
    this.lbd = 0;
    const reasonStamp = ++this.reasonStamp | 0;
    for (let index = kept - 1; index >= 0; index--) {
      const entry = earlier[index];
      const signed = trail.signed[entry];
      const level = trail.levels[entry];
      if (latestKept[signed] !== entry) continue;
      if (entry !== implicationPoint && level > this.assertionLevel) {
        this.assertionLevel = level;
        second = clause.size;
      }
      const block = Math.max(level, this.floor);
      if (this.reasonStamps[block] !== reasonStamp) this.lbd++;
      this.reasonStamps[block] = reasonStamp;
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
