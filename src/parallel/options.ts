import { ModelError } from "../model/errors.js";
import type { OptionRule } from "../model/options.js";
import { checkInquiryOptions, type InquiryOptions } from "../solve/options.js";

/** Where a question is worked on. */
export interface ParallelOptions {
  /** How many threads search, from 1 to 1,024. By default, one for each core. */
  readonly threads?: number | undefined;
  /** The URL of a Redis, as in `redis://host:6379`. Its workers search, in place of threads. */
  readonly queue?: string | undefined;
  /** Hears what is worth knowing and is no error, such as that no worker is connected. */
  readonly onNotice?: ((text: string) => void) | undefined;
}

/** The further option of a count. */
export interface CheckpointOptions {
  /** A file in which the count keeps its progress, and from which it resumes. */
  readonly checkpoint?: string | undefined;
}

export type AllParallelOptions = InquiryOptions & ParallelOptions & CheckpointOptions;

/** @internal */
export const MOST_THREADS = 1024;

const RULES: Record<keyof (ParallelOptions & CheckpointOptions), OptionRule> = {
  threads: [
    `a whole number from 1 to ${MOST_THREADS}`,
    (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MOST_THREADS,
  ],
  queue: ["the URL of a Redis, as a string", (value) => typeof value === "string"],
  checkpoint: ["the name of a file", (value) => typeof value === "string" && value !== ""],
  onNotice: ["a function", (value) => typeof value === "function"],
};

/** @internal */
export function checkParallelOptions(options: AllParallelOptions): void {
  checkInquiryOptions(options, RULES);
  if (options.queue !== undefined && options.threads !== undefined) {
    throw new ModelError("threads and queue cannot be given together; give each worker its own threads");
  }
}

/** @internal Whether progress is kept outside this process. The question then needs a team, however short it is. */
export function isDurable({ queue, checkpoint }: AllParallelOptions): boolean {
  return queue !== undefined || checkpoint !== undefined;
}
