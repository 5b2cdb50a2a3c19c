// A ledger as JSON: what a checkpoint file holds, and what a queue keeps in Redis. Versions 1 and 2 hold the same state,
// and differ in how they say which problem it is about.
import { ModelError } from "../../model/errors.js";
import type { Problem } from "../../model/problem.js";
import { type Fields, isObject } from "../../text/fields.js";
import { digestOf, packageVersion } from "../installation.js";
import type { Part } from "../jobs/part.js";
import { isAmount, isDecimal, isListOf, isRegion, isWhole } from "../jobs/shapes.js";
import { Ledger } from "../splitting/ledger.js";
import type { StoredProblem } from "./stored-problem.js";

const FORMAT = "unriddle checkpoint";
const VERSION = 2;

/** What a record is about. It stays the same from one save to the next. */
export interface Identity {
  /** The digest of the written problem. */
  readonly model: string;
  /** The digest of its source, if it has one. */
  readonly source: string | undefined;
  readonly problem: StoredProblem | undefined;
}

/**
 * Over the values rather than the text, so that a file survives a change of line endings or layout. It covers the
 * stored problem by way of `model`.
 */
function checksumOf({ version, source, model, count, settled, engine, best, open }: Fields): string {
  const parts = (open as Part[]).map(({ ranges, weight, relations, times }) =>
    relations || times ? [ranges, weight, relations, times] : [ranges, weight],
  );
  const state = [model, count, settled, engine, best, parts];
  return digestOf(JSON.stringify(version === 1 ? state : [source, ...state]));
}

/** Gives a ledger's record in pieces. The problem, which may be large, is the last, and is encoded only once. */
export function recordWriter({ model, source, problem }: Identity): (ledger: Ledger) => Buffer[] {
  const heading = { format: FORMAT, version: VERSION, unriddle: packageVersion(), source, model };
  const ending = Buffer.from(problem ? `,"problem":${JSON.stringify(problem)}}\n` : "}\n");
  return ({ count, settledWeight, engine, best, open }) => {
    const fields = { ...heading, count: String(count), settled: settledWeight, engine, best, open };
    const unclosed = JSON.stringify({ ...fields, checksum: checksumOf(fields) }).slice(0, -1);
    return [Buffer.from(unclosed), ending];
  };
}

/** The fields of a record that is whole and of a known version. Otherwise it throws a `ModelError` that says why. */
export function readRecord(text: string): Fields {
  const record = parse(text);
  const { version } = record;
  if (version !== 1 && version !== VERSION) {
    throw new ModelError(
      `its format has the version ${JSON.stringify(version)}, and this unriddle reads 1 to ${VERSION}`,
    );
  }
  if (!isListOf(record.open, isObject) || record.checksum !== checksumOf(record)) {
    throw new ModelError("it is damaged: its checksum does not match");
  }
  return record;
}

/** The state in a record that is about `problem`. */
export function ledgerOf({ count, settled, engine, best, open }: Fields, problem: Problem): Ledger {
  const { length } = problem.variables;
  const isPart = (part: unknown): part is Part =>
    isObject(part) && isAmount(part.weight) && isRegion(part, length) && isDecimal(part.times ?? "1");
  const isBest = best === undefined || (isListOf(best, isWhole) && best.length === length);
  const isEngine = engine === undefined || typeof engine === "string";
  if (!isListOf(open, isPart) || !isDecimal(count) || !isAmount(settled) || !isBest || !isEngine) {
    throw new ModelError("it is damaged: it does not fit its model");
  }
  return Object.assign(new Ledger(open), { count: BigInt(count), settledWeight: settled, engine, best });
}

function parse(text: string): Fields {
  if (text.trim() === "") throw new ModelError("it is empty");
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    if (text.includes(FORMAT)) throw new ModelError("it is damaged: it is not valid JSON, and may be cut short");
  }
  if (isObject(record) && record.format === FORMAT) return record;
  throw new ModelError("it is not a checkpoint, or it is damaged");
}
