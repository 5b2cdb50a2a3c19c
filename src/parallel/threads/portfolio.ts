import type { Assignment, Incumbent } from "../../engines/incumbent.js";
import type { Question } from "../../solve/start.js";
import { writeQuestion } from "../jobs/wire.js";
import { type Asker, messageOf, type Team } from "../team.js";
import { Bulletin } from "./bulletin.js";
import { ClauseRings } from "./clause-rings.js";
import { Pool, share } from "./pool.js";
import type { RivalNews } from "./tasks.js";

/**
 * A team for a first or a best solution: each thread searches the whole problem in its own way, beside the calling
 * thread. Any one of them can settle the question, so one that fails is only missed.
 */
export class ThreadPortfolio implements Team {
  readonly count = 0n;
  readonly share = undefined;
  readonly clauses: SharedArrayBuffer;
  engine: string | undefined;
  isFinished = false;
  private readonly pool: Pool;
  private readonly bulletin: Bulletin;
  private bound = -Infinity;
  private readonly nodesByRival: number[] = [];
  private readonly unread: Assignment[] = [];
  private isClosed = false;

  constructor(question: Question, threads: number, asker: Asker) {
    this.pool = new Pool(threads);
    this.bulletin = Bulletin.blank(question.problem.variables.length);
    this.clauses = ClauseRings.memoryFor(1 + threads);
    const task = { question: share(writeQuestion(question)), bulletin: this.bulletin.memory, clauses: this.clauses };
    for (let rival = 1; rival <= threads; rival++) {
      this.pool
        .run("rival", { ...task, rival }, (news) => this.hear(rival, news))
        .then((result) => {
          if (result) this.hear(rival, result);
          this.isFinished ||= result !== undefined;
        })
        .catch((error: unknown) => this.isClosed || asker.notice(`a thread failed: ${messageOf(error)}`));
    }
  }

  get nodes(): number {
    return this.nodesByRival.reduce((total, nodes) => total + nodes, 0);
  }

  direct(): boolean {
    return true;
  }

  nextSolution(): Assignment | undefined {
    return this.unread.shift();
  }

  demandBetter({ values }: Incumbent): void {
    if (values) this.bulletin.postSolution(values);
  }

  exchangeBounds(best: Incumbent): void {
    best.raiseBound(this.bound);
    this.bulletin.postBound(best.bound);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }

  private hear(rival: number, { engine, nodes, solution, bound }: RivalNews): void {
    this.engine = engine;
    this.bound = Math.max(this.bound, bound);
    this.nodesByRival[rival] = nodes;
    if (solution) this.unread.push(solution);
  }
}
