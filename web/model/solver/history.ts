import type { Score } from "unriddle";

const MOST_POINTS = 400;

/** A moment at which the best objective or its bound changed. */
export interface Point extends Pick<Score, "objective" | "bound" | "gap"> {
  readonly seconds: number;
}

/** How an optimisation has gone. A long one is thinned, but keeps its first and its latest point. */
export class History {
  points: Point[] = [];

  record(seconds: number, score: Score): void {
    const last = this.points.at(-1);
    const { objective = last?.objective, bound = last?.bound, gap = last?.gap } = score;
    if (objective === last?.objective && bound === last?.bound) return;
    if (this.points.length === MOST_POINTS) this.points = this.points.filter((_, index) => index % 2 === 0);
    this.points.push({ seconds, objective, bound, gap });
  }
}
