// A problem inside a checkpoint. Form 1 is the JSON of `writeProblem`, gzipped, in base64. New kinds of node and new
// optional fields keep the form; any other change to that JSON needs a new one, and a reader for each that came before.
import { promisify } from "node:util";
import { ModelError } from "../../model/errors.js";
import { type Problem, rootsOf } from "../../model/problem.js";
import { isObject } from "../../text/fields.js";
import { digestOf, load } from "../installation.js";
import { readProblem } from "../jobs/wire.js";

const FORM = 1;
/** No string is longer, so no problem that was ever written is. */
const LONGEST_TEXT = 2 ** 29;

export interface StoredProblem {
  readonly form: number;
  readonly gzip: string;
}

/** `text` is a written problem. */
export async function packProblem(text: string): Promise<StoredProblem> {
  const { gzip, constants } = load("node:zlib");
  return { form: FORM, gzip: (await promisify(gzip)(text, { level: constants.Z_BEST_SPEED })).toString("base64") };
}

/** Throws a `ModelError` unless `stored` is a problem whose text has the given `digest`. */
export async function unpackProblem(stored: unknown, digest: string): Promise<Problem> {
  const { form, gzip } = isObject(stored) ? stored : { form: FORM, gzip: undefined };
  if (form !== FORM) {
    throw new ModelError(`its problem has the form ${JSON.stringify(form)}, and this unriddle reads ${FORM}`);
  }
  const options = { maxOutputLength: LONGEST_TEXT };
  const text = await promisify(load("node:zlib").gunzip)(Buffer.from(String(gzip), "base64"), options)
    .then(String)
    .catch(() => "");
  if (digestOf(text) !== digest) throw new ModelError("it is damaged: its problem does not match its digest");
  return readProblem(JSON.parse(text));
}

/**
 * Whether two problems state the same expressions over the same variables, however their other nodes are numbered or
 * shared. A part names only variables, so it then means the same in both.
 */
export function isSameProblem(left: Problem, right: Problem): boolean {
  const outlineOf = ({ variables, constraints, shown, objective }: Problem): string =>
    JSON.stringify([variables.map(({ domain }) => domain), constraints.length, shown.length, objective?.sense]);
  if (outlineOf(left) !== outlineOf(right)) return false;

  // Equal expressions get equal numbers, in either problem.
  const numbers = new Map<string, number>();
  const [leftRoots, rightRoots] = [left, right].map((problem) => {
    const numberOf: number[] = [];
    for (const [id, { operands, ...operation }] of problem.nodes.entries()) {
      const inputs = operation.kind === "variable" ? id : operands.map((operand) => numberOf[operand]);
      const key = JSON.stringify([inputs, ...Object.entries(operation).sort(([a], [b]) => (a < b ? -1 : 1))]);
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      numberOf.push(numbers.get(key) as number);
    }
    return rootsOf(problem).map((root) => numberOf[root]);
  });
  return leftRoots.join() === rightRoots.join();
}
