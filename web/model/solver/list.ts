import { type AsyncOptions, type Model, type Options, solutionsAsync } from "unriddle";
import type { Answers, Found, Row } from "./messages.js";

/** The page keeps only so much. The search goes on beyond that, and its solutions are counted. */
const MOST_ROWS = 10_000;
const MOST_VALUES = 500_000;

function sizeOf(solution: Found): number {
  return (Object.values(solution) as unknown[]).flat(Infinity).length;
}

/** Lists solutions, and sends them in batches at the pace of the progress reports, so that no flood reaches the page. */
export async function list(
  model: Model,
  options: Pick<Options, "engine"> & Required<AsyncOptions>,
  send: (rows: readonly Row[]) => void,
): Promise<Answers["list"]> {
  const batch: Row[] = [];
  const listing = solutionsAsync(model, {
    ...options,
    onProgress(progress) {
      if (batch.length > 0) send(batch.splice(0));
      options.onProgress(progress);
    },
  });
  let found = 0;
  let room = MOST_ROWS;
  let unsentBest: Row | undefined;
  for await (const solution of listing) {
    const { objective, objectives, broken } = listing;
    const row = { number: ++found, solution, objective, objectives, broken };
    if (found === 1) room = Math.min(room, Math.ceil(MOST_VALUES / sizeOf(solution)));
    if (found <= room) batch.push(row);
    else if (row.objective !== undefined) unsentBest = row;
  }
  send(unsentBest ? [...batch, unsentBest] : batch);
  return { status: listing.status ?? "stopped", reason: listing.reason, stats: listing.stats, found };
}
