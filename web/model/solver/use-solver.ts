import { useEffect, useMemo, useState } from "preact/hooks";
import type { Point } from "./history.js";
import type { Answers, Drawn, Job, Question, Report, Row } from "./messages.js";
import { type Advance, advanced } from "./progress.js";
import { Solver } from "./solver.js";

/** A job, and all that has been heard of it. One that ended with neither answer nor refusal was stopped by force. */
export type Run<Asked extends Question> = {
  [Each in Asked]: Job<Each> & {
    /** Tells this run from another of the same job. */
    readonly serial: number;
    readonly isRunning: boolean;
    /** Whether the user asked it to stop. */
    readonly wasStopped?: boolean;
    readonly rows: readonly Row[];
    readonly lead?: Drawn;
    readonly history?: readonly Point[];
    readonly progress?: Advance;
    readonly answer?: Answers[Each];
    readonly refusal?: string;
  };
}[Asked];

export interface Controls<Asked extends Question> {
  start(job: Job<Asked>): void;
  stop(): void;
}

function updated<Asked extends Question>(run: Run<Asked>, report: Report): Run<Asked> {
  switch (report.kind) {
    case "progress":
      return { ...run, progress: advanced(run.progress, report.progress) };
    case "lead":
      return { ...run, lead: report.lead };
    case "history":
      return { ...run, history: report.history };
    case "rows":
      return { ...run, rows: run.rows.concat(report.rows) };
    case "answer":
      return { ...run, isRunning: false, answer: report.answer };
    case "refusal":
      return { ...run, isRunning: false, refusal: report.message };
    case "halt":
      return { ...run, isRunning: false };
  }
}

/** The latest run of a component, which ends if the component goes. */
export function useSolver<Asked extends Question>(): [Run<Asked> | undefined, Controls<Asked>] {
  const [run, setRun] = useState<Run<Asked>>();
  const [solver] = useState(() => new Solver());
  useEffect(() => () => solver.close(), [solver]);
  const controls = useMemo((): Controls<Asked> => {
    let serial = 0;
    return {
      start(job) {
        setRun({ ...job, serial: ++serial, isRunning: true, rows: [] } as Run<Asked>);
        solver.start(job, (report) => setRun((latest) => latest && updated(latest, report)));
      },
      stop() {
        solver.stop();
        setRun((latest) => (latest?.isRunning ? { ...latest, wasStopped: true } : latest));
      },
    };
  }, [solver]);
  return [run, controls];
}
