// Whether a record is about the problem that is being asked.
import { ModelError } from "../../model/errors.js";
import type { Problem } from "../../model/problem.js";
import type { Fields } from "../../text/fields.js";
import { packageVersion } from "../installation.js";
import type { Identity } from "./record.js";
import { isSameProblem, unpackProblem } from "./stored-problem.js";
import { version1DigestOf } from "./version-1.js";

/**
 * The problem that the parts in `record` are parts of. That is `asked`, unless its source compiled to something else
 * when the record was begun. A record of any other problem is refused with a `ModelError`.
 */
export async function problemToResume(
  record: Fields,
  asked: Problem,
  { model, source }: Pick<Identity, "model" | "source">,
): Promise<Problem> {
  if (record.model === (record.version === 1 ? version1DigestOf(asked) : model)) return asked;
  const isSameSource = source !== undefined && record.source === source;
  if (record.version !== 1 && record.problem !== undefined) {
    const stored = await unpackProblem(record.problem, String(record.model));
    if (isSameProblem(stored, asked)) return asked;
    if (isSameSource) return stored;
  } else if (isSameSource) {
    throw new ModelError(`unriddle ${record.unriddle} read this model differently, and it was too large to store`);
  }
  const other =
    record.unriddle === packageVersion() ? "" : `, or unriddle ${record.unriddle} read this one differently`;
  throw new ModelError(`it belongs to another model, or to other values of its params${other}`);
}
