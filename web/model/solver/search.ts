import { type AsyncOptions, type Model, type Options, solutionsAsync, solveAsync } from "unriddle";
import { overview } from "unriddle/data";
import { draw } from "./draw.js";
import { History } from "./history.js";
import type { Answers, Found, Report, Row } from "./messages.js";

/** The page keeps only so much. The search goes on beyond that, and its solutions are counted. */
const MOST_ROWS = 10_000;
const MOST_VALUES = 500_000;
/** After drawing a solution, the search runs this many times as long before it draws another. */
const REST_PER_DRAWING = 10;

type Watched = Pick<Options, "engine"> & Required<AsyncOptions>;

function sizeOf(solution: Found): number {
  return (Object.values(solution) as unknown[]).flat(Infinity).length;
}

/** What a search has found and the page has not yet heard. It is sent at the pace of the progress reports. */
class Outbox {
  readonly history: History = new History();
  readonly rows: Row[] = [];
  /** The first solution; with an objective, the best so far. */
  lead: Row | undefined;
  private restUntil = 0;

  constructor(
    private readonly model: Model,
    private readonly report: (report: Report) => void,
  ) {}

  send(isLast: boolean): void {
    const { model, history, rows, lead, report } = this;
    if (rows.length > 0) report({ kind: "rows", rows: rows.splice(0) });
    if (lead) {
      const began = performance.now();
      // The history waits too, so that the chart is never ahead of the solution that is drawn under it.
      if (began < this.restUntil && !isLast) return;
      report({ kind: "lead", lead: { ...lead, drawing: draw(model, lead.solution) } });
      this.lead = undefined;
      this.restUntil = began + REST_PER_DRAWING * (performance.now() - began);
    }
    if (history.points.length > 0) report({ kind: "history", history: history.points });
  }
}

/** Answers Solve or List. With an objective both follow each improvement, but only List keeps them all. */
export async function search(
  model: Model,
  question: "solve" | "list",
  options: Watched,
  report: (report: Report) => void,
): Promise<Answers["list"]> {
  const outbox = new Outbox(model, report);
  if (question === "solve" && overview(model).sense === undefined) {
    const { solution, ...result } = await solveAsync(model, options);
    outbox.lead = solution && { number: 1, solution };
    outbox.send(true);
    return { ...result, found: solution ? 1 : 0 };
  }

  const listing = solutionsAsync(model, {
    ...options,
    onProgress(progress) {
      outbox.history.record(progress.seconds, progress);
      outbox.send(false);
      options.onProgress(progress);
    },
  });
  let found = 0;
  let room = 0;
  let unkeptBest: Row | undefined;
  for await (const solution of listing) {
    const { objective, objectives, broken } = listing;
    const row = { number: ++found, solution, objective, objectives, broken };
    if (found === 1 && question === "list") room = Math.min(MOST_ROWS, Math.ceil(MOST_VALUES / sizeOf(solution)));
    if (found <= room) outbox.rows.push(row);
    else if (room > 0 && objective !== undefined) unkeptBest = row;
    if (found === 1 || objective !== undefined) outbox.lead = row;
    if (objective !== undefined) outbox.history.record(listing.stats.seconds, listing);
  }
  if (unkeptBest) outbox.rows.push(unkeptBest);
  outbox.history.record(listing.stats.seconds, listing);
  outbox.send(true);
  return { status: listing.status ?? "stopped", reason: listing.reason, stats: listing.stats, found };
}
