import { ModelError } from "../model/errors.js";
import { flattenHint } from "../model/hint.js";
import type { Shown } from "../model/shown.js";
import { type Fields, isObject } from "../text/fields.js";
import { UsageError } from "./errors.js";
import { readSource } from "./input.js";
import { note } from "./terminal.js";

const MOST_WARNINGS = 5;
const WANTED = 'a JSON object of names and values, such as {"x": 4}, or the output of solve --json';

/** The value that the file gives each expression in `shown`, as `flattenHint` has them. */
export async function readHint(file: string, shown: Shown): Promise<number[]> {
  const { name, text } = await readSource(file);
  const hint = hintIn(text, name);
  let warnings = 0;
  try {
    return flattenHint(shown, hint, (message) => {
      if (++warnings <= MOST_WARNINGS) note(`${name}: warning: ${message}; it is left out`);
    });
  } catch (error) {
    throw error instanceof ModelError ? new UsageError(`${name}: ${error.message}`) : error;
  }
}

/** No value of a solution is an object, so a model's own `solution` or `stats` is never taken for a line of output. */
function hintIn(text: string, name: string): Fields {
  const documents = documentsIn(text, name);
  const solution = documents.map((line) => (isObject(line) ? line.solution : undefined)).findLast(isObject);
  if (solution) return solution;
  const [first] = documents;
  if (documents.length > 1 || !isObject(first)) throw new UsageError(`${name} must hold ${WANTED}`);
  if (isObject(first.stats)) throw new UsageError(`${name} is the output of a run that printed no solution`);
  return first;
}

/** A text of JSON, or of JSON Lines. */
function documentsIn(text: string, name: string): unknown[] {
  const lines = text.split(/\r\n?|\n/);
  const filled = lines.filter((line) => line.trim() !== "");
  if (filled.length === 0) throw new UsageError(`${name} is empty; it must hold ${WANTED}`);
  const parse = (json: string, place: string): unknown => {
    try {
      return JSON.parse(json);
    } catch (error) {
      throw new UsageError(`${place} is not valid JSON: ${(error as SyntaxError).message}; a hint is ${WANTED}`);
    }
  };
  if (!/^\s*\{.*\}\s*$/.test(filled[0])) return [parse(text, name)];
  return lines.flatMap((line, index) => (line.trim() === "" ? [] : [parse(line, `line ${index + 1} of ${name}`)]));
}
