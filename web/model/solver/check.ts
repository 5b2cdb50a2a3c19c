import { ParseError } from "unriddle";
import type { Input } from "../input.js";
import type { Fault } from "./messages.js";
import { readModel } from "./read.js";

/** The first line of a message from `parse`. */
const HEADING = /^model:(\d+):(\d+): (?:warning: )?(.*)/;
const LINE_BREAK = /[\n\u0085\u2028\u2029]/;

/** The warnings that `input` draws, after its error if it has one. */
export async function faultsIn(input: Input): Promise<Fault[]> {
  const { text } = input;
  const faults: Fault[] = [];
  try {
    await readModel(input, (message) => faults.push(faultOf("warning", message, text)));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    faults.unshift(faultOf("error", error.message, text));
  }
  return faults;
}

/** A message counts columns in code points, and the editor counts in code units. */
export function faultOf(severity: Fault["severity"], whole: string, text: string): Fault {
  const [, line, column, message] = HEADING.exec(whole) ?? ["", "1", "1", whole];
  const lines = text.split(LINE_BREAK, Number(line));
  const before = Array.from(lines.pop() ?? "").slice(0, Number(column) - 1);
  const offset = lines.reduce((total, { length }) => total + length + 1, before.join("").length);
  return { severity, message, line: Number(line), offset };
}
