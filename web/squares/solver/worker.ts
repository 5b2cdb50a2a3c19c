import type { Reply, Request } from "./jobs.js";
import { solvePuzzle } from "./solve.js";

type Job = (input: unknown, report: (output: unknown) => void) => unknown;

const reply: (message: Reply) => void = (message) => postMessage(message);

// The jobs import this file in turn. Should a browser run it again for that, there is still one handler.
self.onmessage = async ({ data: { name, input } }: MessageEvent<Request>): Promise<void> => {
  try {
    // The other jobs need the counting engines, which are loaded with them.
    const job = name === "solve" ? solvePuzzle : (await import("./jobs.js")).JOBS[name];
    const output = await (job as Job)(input, (partial) => reply({ output: partial, isFinal: false }));
    reply({ output, isFinal: true });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
};
