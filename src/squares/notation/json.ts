// Puzzles and answers as JSON objects, whose fields may come in any order and among others.
import { errorAt, type Source } from "../../text/errors.js";
import { normalizeText } from "../../text/normalize.js";
import { type Flaw, isTriple, type Puzzle, type Square } from "../puzzle.js";
import type { Draft } from "./draft.js";

type Fields = Readonly<Record<string, unknown>>;

/** The usual slips are a bare word and a comma after the last item. Strings are matched only to pass over them. */
const STRING_OR_SLIP = /"(?:[^"\\]|\\.){0,10000}"|(?<slip>\b(?!true\b|false\b|null\b)[A-Za-z]\w{0,19}|,(?=\s*[\]}]))/g;

export function isJsonObject(source: Source): boolean {
  return /^\s*\{\s*["“]/.test(source.text);
}

/** Reads `{"rows", "cols", "clues"}`, by itself or as the field `puzzle` of another object. */
export function readJsonPuzzle(source: Source): Draft {
  const fields = parseObject(source, source.text.length);
  const { rows, cols, clues } = (fields.puzzle instanceof Object ? fields.puzzle : fields) as Puzzle;
  const offsetOf = (part: Flaw["part"]): number =>
    typeof part === "number" ? offsetOfItem(source, "clues", part) : offsetOfField(source, part);
  return { puzzle: { rows, cols, clues }, offsetOf };
}

/** Reads `{"solution": […]}`, which the line with the status may follow, as it does in the command line's output. */
export function readJsonAnswer(source: Source): Square[] {
  const statusLine = source.text.search(/(?<=\}\s*[\r\n])\{"status"/);
  const { solution } = parseObject(source, statusLine < 0 ? source.text.length : statusLine);
  if (!Array.isArray(solution)) {
    throw errorAt(
      source,
      offsetOfField(source, "solution"),
      'an answer needs "solution", an array of [row, column, size]',
    );
  }
  const index = solution.findIndex((square) => !isTriple(square));
  if (index < 0) return solution;
  throw errorAt(
    source,
    offsetOfItem(source, "solution", index),
    "a square is three whole numbers: [row, column, size]",
  );
}

function parseObject(source: Source, end: number): Fields {
  const text = source.text.slice(0, end);
  try {
    return JSON.parse(text);
  } catch {
    // Only now, since making quotation marks plain would break a valid string that holds curly ones.
    return parseOrExplain(source, normalizeText(text));
  }
}

function parseOrExplain(source: Source, text: string): Fields {
  try {
    return JSON.parse(text);
  } catch (error) {
    for (const { groups, index } of text.matchAll(STRING_OR_SLIP)) {
      if (groups?.slip) throw errorAt(source, index, `this is not valid JSON: "${groups.slip}" cannot stand here`);
    }
    // Runtimes differ in their wording, and only some give a position.
    const { message } = error as SyntaxError;
    const position = /position (\d+)/.exec(message)?.[1] ?? (/end of/i.test(message) ? text.trimEnd().length : 0);
    const fault = message.replace(/( in JSON)? at position.*/, "");
    throw errorAt(source, Number(position), `this is not valid JSON: ${fault}`);
  }
}

function offsetOfField(source: Source, name: string): number {
  return Math.max(0, source.text.indexOf(`"${name}"`));
}

/** Where an item of the array `name` begins. The items before it must be flat arrays of numbers. */
function offsetOfItem(source: Source, name: string, index: number): number {
  const { text } = source;
  let offset = text.indexOf("[", offsetOfField(source, name));
  for (let item = 0; item < index; item++) offset = text.indexOf(",", text.indexOf("]", offset));
  return offset + 1 + text.slice(offset + 1).search(/\S/);
}
