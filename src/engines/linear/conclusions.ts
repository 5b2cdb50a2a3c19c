import { type Signed, type Term, times, viewOf, ZERO } from "../../propagation/literals.js";
import { type Priority, type Propagator, SLOW } from "../../propagation/propagator.js";
import type { Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import type { Combination } from "./combination.js";

/** A term of a combination that had risen above its bound at the root, and what that added to the total. */
interface Premise {
  readonly signed: Signed;
  readonly weight: number;
  readonly bound: number;
  readonly gain: number;
}

/** What is kept of a combination to explain its inferences. */
interface Proof {
  readonly level: number;
  readonly slack: number;
  readonly premises: Premise[];
  isSorted: boolean;
}

/**
 * Draws what follows from an exact combination of rows: a conflict if the bounds cannot meet it, and else a cap on each
 * term that could use more than the slack. With the duals as multipliers that is the bound and reduced-cost fixing.
 */
export class Conclusions implements Propagator {
  readonly priority: Priority = SLOW;
  work = 0;
  /** The steps that explaining has taken. */
  steps = 0;
  conflicts = 0;
  private readonly trail: Trail;
  private readonly combination: Combination;
  /** By the detail of an entry: the proof behind it, and the weight of the term that it capped. */
  private readonly proofs: Proof[] = [];
  private readonly cappedWeights: number[] = [];
  private isArmed = false;

  constructor(trail: Trail, combination: Combination) {
    this.trail = trail;
    this.combination = combination;
  }

  /** Only the search knows when there is a new combination, and wakes it then. */
  subscribe(): void {}

  /** Takes the combination as it stands for the next call. Returns its slack, which is negative if it cannot be met. */
  arm(): number {
    this.isArmed = this.combination.isExact;
    return this.isArmed ? this.slack() : Infinity;
  }

  onBacktrack(level: number): void {
    const { proofs } = this;
    while (proofs.length > 0 && proofs[proofs.length - 1].level > level) proofs.pop();
    this.cappedWeights.length = proofs.length;
  }

  propagate(): boolean {
    const { trail } = this;
    const { lower, rootLower } = trail;
    const { columns, weights, isExact } = this.combination;
    this.work = 0;
    if (!this.isArmed || !isExact) return true;
    this.isArmed = false;
    this.work = columns.length;
    if (trail.level === 0) this.onBacktrack(-1);
    const slack = this.slack();
    const proof: Proof = { level: trail.level, slack, premises: [], isSorted: false };
    for (const column of columns) {
      const weight = Math.abs(weights[column]);
      if (weight === 0) continue;
      const signed = 2 * column + Number(weights[column] < 0);
      const bound = lower[signed];
      if (bound > rootLower[signed])
        proof.premises.push({ signed, weight, bound, gain: weight * (bound - rootLower[signed]) });
      if (slack < 0 || weight * (0 - lower[signed ^ 1] - bound) <= slack) continue;
      this.infer(signed ^ 1, 0 - bound - Math.floor(slack / weight), proof, weight);
    }
    if (slack >= 0) return true;
    this.conflicts++;
    return this.infer(ZERO, 1, proof, 0);
  }

  /** The premises that add least are left out, for as long as the total still passes the limit. */
  explain(entry: number, bound: number, into: LiteralStack): void {
    const { trail } = this;
    const proof = this.proofs[trail.details[entry]];
    const capped = trail.signed[entry] ^ 1;
    const rise = 1 - bound - trail.lowerBefore(capped, entry);
    let excess = this.cappedWeights[trail.details[entry]] * rise - proof.slack - 1;
    if (!proof.isSorted) proof.premises.sort((left, right) => left.gain - right.gain);
    this.steps += proof.premises.length * (proof.isSorted ? 3 : 40);
    proof.isSorted = true;
    for (const { signed, weight, bound: held, gain } of proof.premises) {
      if (signed === capped) continue;
      const given = gain <= excess ? gain : weight * Math.floor(excess / weight);
      excess -= given;
      if (given < gain) into.push(signed, held - given / weight);
    }
  }

  /** The latest combination. */
  statement(): Statement {
    const { columns, weights, limit } = this.combination;
    return { terms: columns.map((column): Term => times(weights[column], viewOf(2 * column))), limit };
  }

  private slack(): number {
    const { lower } = this.trail;
    const { columns, weights, limit } = this.combination;
    let slack = limit;
    for (const column of columns)
      slack -= weights[column] > 0 ? weights[column] * lower[2 * column] : -weights[column] * lower[2 * column + 1];
    return slack;
  }

  private infer(signed: Signed, bound: number, proof: Proof, weight: number): boolean {
    this.cappedWeights.push(weight);
    return this.trail.infer(signed, bound, this.proofs.push(proof) - 1);
  }
}
