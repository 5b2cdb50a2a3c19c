// The order of branching. Variables are eliminated from the constraint graph one by one, cheapest first, and each joins
// its neighbours to one another. Branching in the reverse order then cuts the graph along small separators.
import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";

/** A variable with more neighbours than this is eliminated without joining them. */
const MOST_NEIGHBOURS_JOINED = 64;
const GRADES_PER_BIT = 8;
const EDGES_PER_PAUSE = 10_000;

/** Makes some variables neighbours of one another. */
export function joinAll(variables: readonly NodeId[], neighbours: readonly Set<NodeId>[]): void {
  for (const one of variables) for (const other of variables) if (one !== other) neighbours[one].add(other);
}

/**
 * For each variable, a rank: the highest in a part is branched on. Every shown variable ranks above every hidden one.
 * `neighbours` is used up.
 */
export function* rankVariables(
  neighbours: readonly Set<NodeId>[],
  sizes: readonly number[],
  isShown: Uint8Array,
): Steps<Int32Array> {
  const bits = sizes.map(Math.log2);
  /** By variable: the length of the longest line of eliminated variables that hangs from it. */
  const depths = new Int32Array(bits.length).fill(1);
  // A part is counted once for each value of its neighbours, and each time costs about its size. The second term is what
  // cuts a long chain in the middle, rather than peeling it from one end.
  const gradeOf = (variable: NodeId): number => {
    let cost = Math.log2(depths[variable]);
    let counted = 0;
    for (const other of neighbours[variable]) {
      if (counted++ > 2 * MOST_NEIGHBOURS_JOINED) break;
      cost += bits[other];
    }
    return Math.round(GRADES_PER_BIT * cost);
  };

  const ranks = new Int32Array(bits.length);
  const grades = new Int32Array(bits.length).fill(-1);
  let rank = 0;
  let edges = 0;
  for (const shown of [0, 1]) {
    /** By grade: the variables that have had it. */
    const buckets: NodeId[][] = [];
    let least = 0;
    const enter = (variable: NodeId): void => {
      if (isShown[variable] !== shown) return;
      grades[variable] = gradeOf(variable);
      while (buckets.length <= grades[variable]) buckets.push([]);
      buckets[grades[variable]].push(variable);
      least = Math.min(least, grades[variable]);
    };
    // Among equals, the widest is eliminated first, and then the last declared.
    for (const variable of [...bits.keys()].sort((left, right) => bits[left] - bits[right])) enter(variable);
    while (least < buckets.length) {
      const variable = buckets[least].pop();
      if (variable === undefined) least++;
      if (variable === undefined || ranks[variable] > 0 || grades[variable] !== least) continue;
      ranks[variable] = ++rank;
      const around = [...neighbours[variable]];
      if (around.length <= MOST_NEIGHBOURS_JOINED) joinAll(around, neighbours);
      for (const other of around) {
        neighbours[other].delete(variable);
        depths[other] = Math.max(depths[other], depths[variable] + 1);
        enter(other);
      }
      edges += 1 + around.length * Math.min(around.length, MOST_NEIGHBOURS_JOINED);
      if (edges < EDGES_PER_PAUSE) continue;
      edges = 0;
      yield;
    }
  }
  return ranks;
}
