import { printNode } from "../../evaluation/print.js";
import type { Compiled } from "../../model/compile.js";
import { SolutionReader } from "../reader.js";
import type { Score } from "../types.js";

/** How far apart a value and a bound on it are, as a share of the larger. */
export function gapBetween(value: number, bound: number): number {
  return value === bound ? 0 : Math.abs(value - bound) / Math.max(Math.abs(value), Math.abs(bound));
}

/** Reads the nodes of a solution's objectives, and the preferences that it breaks, through the evaluator. */
export class Scorer {
  private readonly compiled: Compiled;
  private readonly reader: SolutionReader;
  private readonly names: string[] = [];

  constructor(compiled: Compiled) {
    const { problem, tieBreakers = [], preferences = [] } = compiled;
    this.compiled = compiled;
    this.reader = new SolutionReader({ ...problem, shown: [...tieBreakers, ...preferences].map(({ node }) => node) });
  }

  /** What the user's objective of this rank is worth, where its node has this value. */
  valueAt(rank: number, result: number): number {
    return this.compiled.ranking?.[rank].expression.valueAt(result) ?? result;
  }

  scoreOf(solution: ArrayLike<number>): Pick<Score, "objective" | "objectives" | "broken"> {
    const { problem, tieBreakers = [], preferences } = this.compiled;
    this.reader.read(solution);
    const { shown, objective = 0 } = this.reader;
    const broken = preferences?.flatMap(({ name, node }, index) => {
      if (shown[tieBreakers.length + index] === 1) return [];
      this.names[index] ??= name ?? printNode(problem, node);
      return this.names[index];
    });
    return {
      objective,
      ...(tieBreakers.length > 0 ? { objectives: [objective, ...shown.subarray(0, tieBreakers.length)] } : {}),
      ...(broken ? { broken } : {}),
    };
  }
}
