// Runs jobs in a worker. Stopping ends the worker, so it acts at once, even while a model is being built.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Input, JobName, Output, Reply, Request } from "./jobs.js";

export interface Solver {
  /** Stops the job before it. `receive` hears each version of the answer, and nothing after a stop. */
  run<Name extends JobName>(name: Name, input: Input<Name>, receive: (output: Output<Name>) => void): void;
  stop(): void;
  readonly running?: JobName;
  /** Why the last job failed, as a sentence. */
  readonly error?: string;
}

/** A worker that has finished its job is kept for the next, to save starting another. */
let idle: Worker | undefined;

function takeWorker(): Worker {
  const worker = idle ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  idle = undefined;
  return worker;
}

export function useSolver(): Solver {
  const busy = useRef<Worker | undefined>(undefined);
  const [state, setState] = useState<Pick<Solver, "running" | "error">>({});

  function stop(): void {
    busy.current?.terminate();
    busy.current = undefined;
    setState({});
  }

  function fail(reason: string): void {
    stop();
    setState({ error: `That did not work: ${reason}.` });
  }

  const run: Solver["run"] = (name, input, receive) => {
    stop();
    const worker = takeWorker();
    busy.current = worker;
    worker.onerror = () => busy.current === worker && fail("the solver could not be loaded, or ran out of memory");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (busy.current !== worker) return;
      if ("error" in data) return fail(data.error);
      if (data.isFinal) {
        idle?.terminate();
        [idle, busy.current] = [worker, undefined];
        setState({});
      }
      receive(data.output as Output<typeof name>);
    };
    worker.postMessage({ name, input } satisfies Request);
    setState({ running: name });
  };

  useLayoutEffect(() => () => busy.current?.terminate(), []);
  return { run, stop, ...state };
}
