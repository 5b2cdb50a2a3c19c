import { ModelError } from "../model/errors.js";
import type { Question } from "../solve/inquiry.js";
import { Ledger } from "./ledger.js";
import { fingerprintOf, readRecord, writeRecord } from "./record.js";
import { type Asker, messageOf } from "./team.js";

/** Where a ledger outlives its process. */
export interface Store {
  /** What messages call it. */
  readonly name: string;
  /** Undefined if nothing has been saved. */
  read(): Promise<string | undefined>;
  /** Replaces all of what was saved, or nothing. */
  write(text: string): Promise<void>;
}

const SAVE_MILLISECONDS = 250;

/** Saves a ledger soon after each change. Any saved state is sound: at worst, the jobs since then are done again. */
export class Keeper {
  readonly ledger: Ledger;
  private readonly store: Store;
  private readonly model: string;
  private readonly asker: Asker;
  private saving: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private savedAt = -Infinity;
  private isFailing = false;

  private constructor(store: Store, ledger: Ledger, model: string, asker: Asker) {
    this.store = store;
    this.ledger = ledger;
    this.model = model;
    this.asker = asker;
  }

  /** Resumes from the store, or begins it. A store that cannot be used is refused now, and left as it is. */
  static async open(store: Store, { problem }: Question, asker: Asker): Promise<Keeper> {
    const model = fingerprintOf(problem);
    const text = await orRefuse(`read ${store.name}`, () => store.read());
    const ledger =
      text === undefined
        ? new Ledger()
        : await orRefuse(`resume from ${store.name}`, () => readRecord(text, problem, model));
    if (ledger.isFinished) asker.notice(`${store.name} holds the finished search`);
    else {
      await orRefuse(`write ${store.name}`, () => store.write(writeRecord(ledger, model)));
      const percent = (100 * ledger.shareWith(0)).toFixed(1);
      if (!ledger.isUntouched) asker.notice(`resuming from ${store.name}, with ${percent}% done`);
    }
    return new Keeper(store, ledger, model, asker);
  }

  /** Hears that the ledger has changed. */
  touch(): void {
    this.timer ??= setTimeout(() => this.save(), Math.max(0, this.savedAt + SAVE_MILLISECONDS - performance.now()));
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
      this.savedAt = performance.now();
      try {
        await store.write(writeRecord(this.ledger, this.model));
        this.isFailing = false;
      } catch (error) {
        if (!this.isFailing) asker.notice(`cannot write ${store.name}: ${messageOf(error)}; it keeps an earlier state`);
        this.isFailing = true;
      }
    });
  }
}

/** `action` completes "cannot …". */
async function orRefuse<Result>(action: string, act: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await act();
  } catch (error) {
    throw new ModelError(`cannot ${action}: ${messageOf(error)}`);
  }
}
