import { isBounded } from "../model/domain.js";
import { type Problem, withDomains } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import { keepToDivisors } from "./bounds/divisors.js";
import { type Ranges, rangesOf } from "./bounds/ranges.js";
import { tighten } from "./bounds/tighten.js";
import { keepToUnitFractions } from "./bounds/unit-fractions.js";
import type { Finding } from "./finding.js";
import { recogniseAllDifferent } from "./normal-form/cliques.js";
import { mergeLookups } from "./normal-form/lookups.js";
import { factorObjective } from "./normal-form/objective.js";
import { showOnlyVariables } from "./normal-form/projection.js";
import { simplify } from "./normal-form/simplify.js";
import { totalise } from "./normal-form/totalise.js";
import { findOverflow, OverflowError, refuseOverflow } from "./overflow/overflow.js";
import { withoutLargePowers } from "./overflow/powers.js";
import { withoutLargeProducts } from "./overflow/products.js";
import { withoutLargeDividends } from "./overflow/remainders.js";
import { isRefutedByElimination } from "./refuting/elimination.js";
import { isRefutedByResidues } from "./refuting/residues.js";

/** A problem with finite ranges whose arithmetic is exact for every assignment within its domains. */
export interface Presolved {
  readonly kind: "ready";
  /**
   * The user's own nodes, over tightened domains only if the declared ones could overflow. A product, power or
   * remainder that could overflow even then is restated.
   */
  readonly written: Problem;
  /**
   * The same solutions in normal form (see `Builder` and `simplify`): every operation is total, and only variables are
   * shown. The written variables keep their indices, and new ones may follow them.
   */
  readonly problem: Problem;
  readonly ranges: Ranges;
  readonly findings: readonly Finding[];
  /** The reductions that a lesson has switched off, by name. Whatever plans its search does without them too. */
  readonly without?: ReadonlySet<string> | undefined;
}

export type PresolveResult =
  | Presolved
  /** Proved to have no solution. */
  | { readonly kind: "refuted" }
  /** The written problem over tightened domains, of which some still have no end. */
  | { readonly kind: "open"; readonly written: Problem };

const MOST_ROUNDS = 3;
/** Above this many operands, further rounds cost more than they save: propagation finds the same far sooner. */
const MOST_OPERANDS_FOR_ROUNDS = 200;

function isLarge({ nodes }: Problem): boolean {
  return nodes.reduce((operands, node) => operands + node.operands.length, 0) > MOST_OPERANDS_FOR_ROUNDS;
}

function* reduceOnce(problem: Problem, ranges: Ranges): Steps<Problem | undefined> {
  const tightened = yield* tighten(yield* totalise(problem, ranges));
  return tightened && (yield* simplify(tightened));
}

/** Simplifying exposes bounds, and tighter bounds allow more simplifying. */
function* reduce(problem: Problem, ranges: Ranges, rounds = MOST_ROUNDS): Steps<Problem | undefined> {
  let simplified = yield* simplify(yield* totalise(problem, ranges));
  for (let round = 0; simplified && round < rounds; round++) {
    const tightened = yield* tighten(simplified);
    if (tightened === simplified) break;
    simplified = tightened && (yield* simplify(tightened));
  }
  return simplified;
}

function hasEmptyDomain({ variables }: Problem): boolean {
  return variables.some((variable) => variable.domain.length === 0);
}

/** The problem itself, or else one with the same solutions, whose arithmetic is exact. It is refused if there is none. */
function* exactly(problem: Problem): Steps<Problem> {
  const ranges = yield* rangesOf(problem);
  if (findOverflow(problem, ranges) < 0) return problem;
  let restated = yield* totalise(problem, ranges);
  for (const restate of [withoutLargeProducts, withoutLargePowers, withoutLargeDividends])
    restated = yield* restate(restated, yield* rangesOf(restated));
  if (findOverflow(restated, yield* rangesOf(restated)) >= 0) refuseOverflow(problem, ranges);
  return restated;
}

/** Prepares a problem for search. Throws an `OverflowError` if its arithmetic cannot be kept exact. */
export function* presolve(stated: Problem, without?: ReadonlySet<string>): Steps<PresolveResult> {
  if (hasEmptyDomain(stated)) return { kind: "refuted" };
  let written = stated;
  const findings: Finding[] = [];
  const writtenRanges = yield* rangesOf(written);
  const isExact = findOverflow(written, writtenRanges) < 0;
  const rounds = isExact && without?.has("narrow") ? 0 : MOST_ROUNDS;
  let reduced = yield* (rounds && isExact && isLarge(written) ? reduceOnce : reduce)(written, writtenRanges, rounds);
  const divided =
    reduced &&
    !without?.has("divisors") &&
    (yield* keepToUnitFractions(yield* keepToDivisors(reduced, findings), findings));
  if (divided && divided !== reduced)
    reduced = hasEmptyDomain(divided) ? undefined : yield* reduce(divided, yield* rangesOf(divided), rounds);
  if (reduced && !isExact) {
    if (isRefutedByResidues(reduced, yield* rangesOf(reduced))) return { kind: "refuted" };
    // Rewrites are only safe between exact forms, so the work is done again from domains that make the original exact.
    written = withDomains(
      stated,
      reduced.variables.map((variable) => variable.domain),
    );
    if (!written.variables.every((variable) => isBounded(variable.domain)))
      return isRefutedByElimination(reduced, yield* rangesOf(reduced))
        ? { kind: "refuted" }
        : { kind: "open", written };
    written = yield* exactly(written);
    reduced = yield* reduce(written, yield* rangesOf(written));
  }
  reduced &&= yield* mergeLookups(reduced);
  if (!reduced) return { kind: "refuted" };
  const problem = yield* showOnlyVariables(yield* factorObjective(yield* recogniseAllDifferent(reduced)));
  const ranges = yield* rangesOf(problem);
  refuseOverflow(problem, ranges);
  if (isRefutedByResidues(problem, ranges)) return { kind: "refuted" };
  return { kind: "ready", written, problem, ranges, findings, without };
}

/** Like `presolve`, but undefined if the problem could overflow. */
export function* presolveSafely(problem: Problem): Steps<PresolveResult | undefined> {
  yield;
  try {
    return yield* presolve(problem);
  } catch (error) {
    if (error instanceof OverflowError) return undefined;
    throw error;
  }
}
