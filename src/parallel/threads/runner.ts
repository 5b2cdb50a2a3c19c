import type { Question } from "../../solve/start.js";
import type { Job, Refusal, Report, Tally } from "../jobs/job.js";
import { writeQuestion } from "../jobs/wire.js";
import type { Runner } from "../splitting/coordinator.js";
import { Pool, share } from "./pool.js";
import type { SharedQuestion } from "./tasks.js";

/** Runs one question's jobs on this machine. */
export class ThreadRunner implements Runner {
  readonly slots: number;
  readonly isRemote = false;
  private readonly pool: Pool;
  private readonly question: SharedQuestion;

  constructor(question: Question, threads: number) {
    this.slots = threads;
    this.pool = new Pool(threads);
    this.question = share(writeQuestion(question));
  }

  run(job: Job, onTally: (tally: Tally) => void): Promise<Report | Refusal> {
    return this.pool.run("job", { question: this.question, job }, onTally);
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
