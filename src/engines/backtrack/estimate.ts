// Knuth's estimate of the size of a search tree. A random path from the root meets a share of each level's states, and so
// says how wide the level is. A lone path soon dies in a tree that is pruned hard, so many go down in step, and those that
// die are replaced by the children of those that live.
import { type Domain, exactSizeOf, interval, sizeOf, valuesOf } from "../../model/domain.js";
import { Random } from "../../model/numbers/random.js";
import { type Problem, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { WatchfulBacktracker } from "./watchful.js";

/** For each of the two descents. */
const WORK = 25_000_000;
const WORK_PER_STEP = 1_000_000;
const PROBES = { least: 4, most: 500 };
/** A probe tries every value of a range up to this size. Of a wider one it draws this many, again if too few pass. */
const VALUES_TRIED = 32;
const PROBES_FOLLOWED = 12;
/** Two descents that differ by more than this factor have missed too much to be believed. */
const MOST_DISAGREEMENT = 4n;
/** Widths are kept in such parts of a state. */
const UNIT = 2n ** 30n;

function randomMember(domain: Domain, random: Random): number {
  let rank = Math.floor((random.next() + random.next() / 2 ** 32) * sizeOf(domain));
  let at = 0;
  for (; at + 2 < domain.length && rank > domain[at + 1] - domain[at]; at += 2) rank -= domain[at + 1] - domain[at] + 1;
  return Math.min(domain[at] + rank, domain[at + 1]);
}

class Descent {
  private readonly problem: Problem;
  private readonly random: Random;
  private readonly search: WatchfulBacktracker;
  /** Each is the values of all nodes, at a state of the current level that breaks nothing. */
  private probes: Float64Array[] = [];

  constructor(problem: Problem, seed: number) {
    this.problem = problem;
    this.random = new Random(seed);
    this.search = new WatchfulBacktracker(problem, "count");
  }

  *states(): Steps<bigint | undefined> {
    const { search } = this;
    const { nodes, variables } = this.problem;
    const workPerProbe = nodes.length * (4 * VALUES_TRIED + variables.length / 8);
    const mostProbes = Math.min(Math.floor(WORK / workPerProbe), PROBES.most);
    if (mostProbes < PROBES.least) return undefined;
    if (search.passesTests(0)) this.probes = [search.values.slice()];
    let [states, width] = [0n, UNIT];
    for (let depth = 0; depth < search.shownDepth && this.probes.length > 0; depth++) {
      if (search.work > 4 * WORK) return undefined;
      width *= exactSizeOf(variables[depth].domain);
      states += width;
      const { tried, passed } = yield* this.deepen(depth, mostProbes);
      // Where none passes, a few states may have been missed. That only matters if they could outweigh the rest.
      const missed = width / BigInt(tried);
      if (passed === 0 && depth + 1 < variables.length && missed * exactSizeOf(variables[depth + 1].domain) > states)
        return undefined;
      width = (width * BigInt(passed)) / BigInt(tried);
    }
    const below = yield* this.statesBelowShown();
    return below === undefined ? undefined : (states + width * below) / UNIT;
  }

  /** Moves the probes to children drawn evenly from those that pass. */
  private *deepen(variable: number, mostProbes: number): Steps<{ tried: number; passed: number }> {
    const { search, random } = this;
    const { domain } = this.problem.variables[variable];
    const all = sizeOf(domain) <= VALUES_TRIED ? valuesOf(domain) : undefined;
    const end = search.work + WORK / search.shownDepth;
    const children: Float64Array[] = [];
    let [tried, passed, pauseAt] = [0, 0, search.work];
    do {
      for (const probe of this.probes) {
        for (; pauseAt <= search.work; pauseAt += WORK_PER_STEP) yield;
        search.values.set(probe);
        for (const value of all ?? Array.from({ length: VALUES_TRIED }, () => randomMember(domain, random))) {
          tried++;
          search.values[variable] = value;
          if (!search.passesTests(variable + 1)) continue;
          const slot = passed < mostProbes ? passed : random.below(passed + 1);
          passed++;
          if (slot < mostProbes) children[slot] = search.values.slice();
        }
      }
    } while (!all && passed < mostProbes && search.work < end);
    this.probes = children;
    return { tried, passed };
  }

  /** The mean below one state. That search ends at its first solution, which no sampling foretells, so it is run. */
  private *statesBelowShown(): Steps<bigint | undefined> {
    const { problem } = this;
    const { shownDepth } = this.search;
    const followed = this.random.shuffled(this.probes).slice(0, PROBES_FOLLOWED);
    if (shownDepth === problem.variables.length || followed.length === 0) return 0n;
    let [states, work] = [0, 0];
    for (const probe of followed) {
      const domains = problem.variables.map(({ domain }, id) =>
        id < shownDepth ? interval(probe[id], probe[id]) : domain,
      );
      const search = new WatchfulBacktracker(withDomains(problem, domains), "count");
      for (; search.run(WORK_PER_STEP) !== "finished"; yield) if (work + search.work > WORK) return undefined;
      states += search.nodes - shownDepth;
      work += search.work;
    }
    return BigInt(Math.round(states / followed.length));
  }
}

/** About how many states backtracking visits to find every solution; undefined if the probes cannot tell. */
export function* estimateStates(problem: Problem): Steps<bigint | undefined> {
  const one = yield* new Descent(problem, 1).states();
  const other = one && (yield* new Descent(problem, 2).states());
  if (!one || !other || one > MOST_DISAGREEMENT * other || other > MOST_DISAGREEMENT * one) return undefined;
  // Digits past the second would only be noise.
  const mean = (one + other) / 2n;
  const step = 10n ** BigInt(Math.max(String(mean).length - 2, 0));
  return ((mean + step / 2n) / step) * step;
}
