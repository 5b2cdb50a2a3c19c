// How solutions are printed: as JSON, as CSV, or for people, with one to a line in a listing and laid out when alone.
import { appendEntries, jsonNotation, type LinePart } from "../model/line.js";
import { type Form, fill } from "../presentation/form.js";
import { listingForm } from "../presentation/listing.js";
import { type Outline, outlineOf } from "../presentation/outline.js";
import { sectionsOf } from "../presentation/sections.js";
import { layOut } from "../presentation/text.js";
import type { Inquiry } from "../solve/inquiry.js";
import { harmless } from "../text/errors.js";
import type { PrintFlags } from "./flags.js";
import type { Output } from "./output.js";
import type { Subject } from "./subject.js";
import { Template } from "./template.js";
import { notice } from "./terminal.js";
import { describeInBrief } from "./verdict.js";

/** Writes the solutions of a listing. */
export interface Writer {
  /** What comes before them, even if there are none. */
  readonly heading: string;
  /** Adds the solution that the inquiry stands at. */
  add(inquiry: Inquiry, output: Output): void;
}

interface Listed {
  /** Whether at most one solution was asked for. */
  readonly isOne: boolean;
  /** Whether the solutions have an objective. */
  readonly isScored: boolean;
}

/** The solution that the inquiry stands at, as all that is printed, without a last line break. */
export async function solutionText(subject: Subject, flags: PrintFlags, inquiry: Inquiry): Promise<string> {
  if (flags.json) {
    const { objective, objectives, broken } = inquiry.score;
    return JSON.stringify({ solution: inquiry.solution(), objective, objectives, broken });
  }
  if (!flags.csv) return layOut(sectionsOf(outlineFor(subject), inquiry.values), process.stdout.columns || Infinity);
  const form = await csvFormFor(subject, true);
  return form.heading + fill(form, inquiry.values).slice(0, -1);
}

export async function listingWriter(subject: Subject, flags: PrintFlags, { isOne, isScored }: Listed): Promise<Writer> {
  if (flags.csv) return writerOf(await csvFormFor(subject, isOne), "");
  if (!flags.json) {
    const scoredEnd = ({ score }: Inquiry): string => `  ${describeInBrief(score)}\n`;
    return writerOf(listingForm(outlineFor(subject)), isScored ? scoredEnd : "\n");
  }
  const parts: LinePart[] = ['{"solution":{'];
  appendEntries(subject.shown, jsonNotation(), parts);
  return writerOf({ heading: "", parts }, isScored ? scoredJsonEnd : "}}\n");
}

function scoredJsonEnd({ score: { objective, objectives, broken } }: Inquiry): string {
  return `},${JSON.stringify({ objective, objectives, broken }).slice(1)}\n`;
}

function writerOf({ heading, parts, arrange }: Form, end: string | ((inquiry: Inquiry) => string)): Writer {
  const template = new Template(typeof end === "string" ? parts.concat(end) : parts);
  return {
    heading,
    add(inquiry, output) {
      template.fill(output, arrange ? arrange(inquiry.values) : inquiry.values);
      if (typeof end !== "string") output.append(end(inquiry));
    },
  };
}

function outlineFor({ shown, axes, written }: Subject): Outline {
  return outlineOf(shown, axes, written);
}

/** A file gets the names as they are, so that they can be read back. Few runs need papaparse, so it is loaded late. */
async function csvFormFor(subject: Subject, isOne: boolean): Promise<Form> {
  const { csvForm, hasRowsByIndex } = await import("../presentation/csv.js");
  const outline = outlineFor(subject);
  const singles = outline.entries.filter(([, shape]) => typeof shape === "number");
  if (isOne && singles.length > 0 && subject.written) {
    const arrays = outline.entries.filter(([, shape]) => typeof shape !== "number");
    const names = arrays.map(([name]) => name).join(", ");
    if (hasRowsByIndex(arrays)) notice(`the solution takes one row; for a row for each index, \`show ${names}\` alone`);
  }
  return csvForm(outline, isOne, process.stdout.isTTY ? harmless : undefined);
}
