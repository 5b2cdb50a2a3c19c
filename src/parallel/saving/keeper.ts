import { ModelError } from "../../model/errors.js";
import type { Problem } from "../../model/problem.js";
import { digestOf } from "../installation.js";
import { writeProblem } from "../jobs/wire.js";
import { Ledger } from "../splitting/ledger.js";
import { type Asker, messageOf } from "../team.js";
import { ledgerOf, readRecord, recordWriter } from "./record.js";
import { problemToResume } from "./resume.js";
import { type ModelSource, sourceDigestOf } from "./source.js";
import { packProblem, type StoredProblem } from "./stored-problem.js";

/** Where a ledger outlives its process. */
export interface Store {
  /** What messages call it. */
  readonly name: string;
  /** How many bytes it can spare for the problem itself. A store that is found by its problem needs none. */
  readonly roomForProblem: number;
  /** Undefined if nothing has been saved. */
  read(): Promise<string | undefined>;
  /** Replaces all of what was saved, or nothing. */
  write(pieces: readonly Buffer[]): Promise<void>;
}

const SAVE_MILLISECONDS = 250;
/** A large record is saved less often, so that the disk gets no more than this on average. */
const BYTES_PER_MILLISECOND = 4000;

/** Saves a ledger soon after each change. Any saved state is sound: at worst, the jobs since then are done again. */
export class Keeper {
  /** What the ledger's parts are parts of, and so what must be searched. */
  readonly problem: Problem;
  readonly ledger: Ledger;
  private readonly store: Store;
  private readonly recordOf: (ledger: Ledger) => Buffer[];
  private readonly asker: Asker;
  private saving: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private nextSaveAt = -Infinity;
  private isFailing = false;

  private constructor(store: Store, problem: Problem, ledger: Ledger, recordOf: Keeper["recordOf"], asker: Asker) {
    this.store = store;
    this.problem = problem;
    this.ledger = ledger;
    this.recordOf = recordOf;
    this.asker = asker;
  }

  /** Resumes from the store, or begins it. A store that cannot be used is refused now, and left as it is. */
  static async open(store: Store, asked: Problem, asker: Asker, origin?: ModelSource): Promise<Keeper> {
    const saved = await orRefuse(`read ${store.name}`, () => store.read());
    let [problem, text, ledger] = [asked, writeProblem(asked), new Ledger()];
    let model = digestOf(text);
    let source = origin && sourceDigestOf(origin);
    if (saved !== undefined) {
      await orRefuse(`resume from ${store.name}`, async () => {
        const record = readRecord(saved);
        problem = await problemToResume(record, asked, { model, source });
        ledger = ledgerOf(record, problem);
        // A program that carries on from the command line's file leaves it fit for the command line.
        if (record.version !== 1 && typeof record.source === "string") source ??= record.source;
      });
    }
    if (problem !== asked) {
      asker.notice(`this model compiled differently when ${store.name} was begun; keeping to the form that it holds`);
      text = writeProblem(problem);
      model = digestOf(text);
    }

    const recordOf = recordWriter({ model, source, problem: await packFor(store, text, asker) });
    if (ledger.isFinished) asker.notice(`${store.name} holds the finished search`);
    else {
      await orRefuse(`write ${store.name}`, () => store.write(recordOf(ledger)));
      const percent = (100 * ledger.shareWith(0)).toFixed(1);
      if (!ledger.isUntouched) asker.notice(`resuming from ${store.name}, with ${percent}% done`);
    }
    return new Keeper(store, problem, ledger, recordOf, asker);
  }

  /** Hears that the ledger has changed. */
  touch(): void {
    this.timer ??= setTimeout(() => this.save(), Math.max(0, this.nextSaveAt - performance.now()));
  }

  /** Saves what has not been saved. */
  close(): Promise<void> {
    clearTimeout(this.timer);
    if (this.timer || this.isFailing) this.save();
    return this.saving;
  }

  /** A full disk is no reason to give up days of work, so a failure is told once, and the next change tries again. */
  private save(): void {
    const { store, asker } = this;
    this.saving = this.saving.then(async () => {
      this.timer = undefined;
      try {
        const pieces = this.recordOf(this.ledger);
        const bytes = pieces.reduce((total, { length }) => total + length, 0);
        this.nextSaveAt = performance.now() + Math.max(SAVE_MILLISECONDS, bytes / BYTES_PER_MILLISECOND);
        await store.write(pieces);
        this.isFailing = false;
      } catch (error) {
        if (!this.isFailing) asker.notice(`cannot write ${store.name}: ${messageOf(error)}; it keeps an earlier state`);
        this.isFailing = true;
      }
    });
  }
}

/** The written problem as `store` is to hold it, if it has room. */
async function packFor(store: Store, text: string, asker: Asker): Promise<StoredProblem | undefined> {
  if (store.roomForProblem === 0) return undefined;
  const stored = await packProblem(text);
  if (stored.gzip.length <= store.roomForProblem) return stored;
  asker.notice(`the model is too large to be held in ${store.name}, so a later unriddle may be unable to resume it`);
  return undefined;
}

/** `action` completes "cannot …". */
async function orRefuse<Result>(action: string, act: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await act();
  } catch (error) {
    throw new ModelError(`cannot ${action}: ${messageOf(error)}`);
  }
}
