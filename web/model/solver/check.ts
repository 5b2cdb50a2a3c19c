import { ParseError } from "unriddle";
import { DataError } from "unriddle/data";
import type { Input } from "../input.js";
import { forThePage } from "./advice.js";
import type { Fault } from "./messages.js";
import { readModel } from "./read.js";

/** The first line of a message about the model's text. */
const IN_TEXT = /^model:(\d+):(\d+): (?:warning: )?(.*)/;
/** What follows the name of a data file: a line and a column of its text, or else perhaps a row and a column of its table. */
const IN_FILE = /^(?::(\d+):\d+: (.*)|((?:, row (\d+))?(?:, (?:record|column|key) .*?)?): (?:warning: )?([\s\S]*))/;
const LINE_BREAK = /[\n\u0085\u2028\u2029]/;

export function isFault(error: unknown): error is ParseError | DataError {
  return error instanceof ParseError || error instanceof DataError;
}

/** The warnings that `input` draws, after its error if it has one. */
export async function faultsIn(input: Input): Promise<Fault[]> {
  const faults: Fault[] = [];
  try {
    await readModel(input, (message) => faults.push(faultOf("warning", message, input)));
  } catch (error) {
    if (!isFault(error)) throw error;
    faults.unshift(faultOf("error", error.message, input));
  }
  return faults;
}

export function faultOf(severity: Fault["severity"], whole: string, { text, data }: Input): Fault {
  for (const { name } of IN_TEXT.test(whole) ? [] : data.files) {
    const found = whole.startsWith(name) && IN_FILE.exec(whole.slice(name.length));
    if (!found) continue;
    const [, line, ofLine, cell, row, ofCell] = found;
    const place = name + (line ? `, line ${line}` : cell);
    return {
      severity,
      message: forThePage(ofLine ?? ofCell),
      place,
      file: name,
      row: Number(line ?? row) || undefined,
    };
  }
  const [, line, column, message] = IN_TEXT.exec(whole) ?? ["", "1", "1", whole];
  // A message counts columns in code points, and the editor counts in code units.
  const lines = text.split(LINE_BREAK, Number(line));
  const before = Array.from(lines.pop() ?? "").slice(0, Number(column) - 1);
  const offset = lines.reduce((total, { length }) => total + length + 1, before.join("").length);
  return { severity, message: forThePage(message), place: `line ${line}`, offset };
}
