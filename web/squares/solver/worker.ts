import { JOBS, type Reply, type Request } from "./jobs.js";

type Job = (input: unknown, report: (output: unknown) => void) => unknown;

const reply: (message: Reply) => void = (message) => postMessage(message);

addEventListener("message", async ({ data: { name, input } }: MessageEvent<Request>) => {
  try {
    const output = await (JOBS[name] as Job)(input, (partial) => reply({ output: partial, isFinal: false }));
    reply({ output, isFinal: true });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
});
