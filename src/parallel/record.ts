// A ledger as text: what a checkpoint file holds, and what a queue keeps in Redis.
import { ModelError } from "../model/errors.js";
import type { Problem } from "../model/problem.js";
import { digestOf, packageVersion } from "./installation.js";
import type { Part } from "./jobs/part.js";
import { type Fields, isAmount, isDecimal, isListOf, isObject, isRange, isWhole } from "./jobs/shapes.js";
import { essenceOf } from "./jobs/wire.js";
import { Ledger } from "./ledger.js";

const FORMAT = "unriddle checkpoint";
const VERSION = 1;

/** The same for two problems only if their parts mean the same. Names, comments and search hints play no part. */
export function fingerprintOf(problem: Problem): string {
  const { nodes, objective } = problem;
  return digestOf(
    JSON.stringify(inOrder({ ...essenceOf(problem), nodes: nodes.map(inOrder), objective: inOrder({ ...objective }) })),
  );
}

/** So that a checkpoint outlives a change in the order in which the code happens to write an object's fields. */
function inOrder(fields: object): [string, unknown][] {
  return Object.entries(fields).sort(([left], [right]) => (left < right ? -1 : 1));
}

/** Over the values rather than the text, so that a file survives a change of line endings or layout. */
function checksumOf({ model, count, settled, engine, best, open }: Fields): string {
  const parts = (open as Part[]).map(({ ranges, weight }) => [ranges, weight]);
  return digestOf(JSON.stringify([model, count, settled, engine, best, parts]));
}

export function writeRecord({ count, settledWeight, engine, best, open }: Ledger, model: string): string {
  const state = { model, count: String(count), settled: settledWeight, engine, best, open };
  const heading = { format: FORMAT, version: VERSION, unriddle: packageVersion() };
  return `${JSON.stringify({ ...heading, ...state, checksum: checksumOf(state) })}\n`;
}

/** Throws a `ModelError` that says why a record cannot be used for `problem`, whose fingerprint is `model`. */
export function readRecord(text: string, problem: Problem, model: string): Ledger {
  const record = parse(text);
  const { count, settled, engine, best, open, version, unriddle } = record;
  if (version !== VERSION) {
    throw new ModelError(`its format has the version ${JSON.stringify(version)}, and this unriddle reads ${VERSION}`);
  }
  if (!isListOf(open, isObject) || record.checksum !== checksumOf(record)) {
    throw new ModelError("it is damaged: its checksum does not match");
  }
  if (record.model !== model) {
    const other = unriddle === packageVersion() ? "" : `, or unriddle ${unriddle} read this one differently`;
    throw new ModelError(`it belongs to another model, or to other values of its params${other}`);
  }
  const { length } = problem.variables;
  const isPart = (part: unknown): part is Part =>
    isObject(part) && isAmount(part.weight) && isListOf(part.ranges, (range) => isRange(range, length));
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
