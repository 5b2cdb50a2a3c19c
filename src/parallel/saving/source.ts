import { digestOf } from "../installation.js";

/** All that a problem was compiled from. Two that are equal state the same problem, whichever version reads them. */
export interface ModelSource {
  readonly language: "riddle" | "flatzinc" | "squares";
  readonly text: string;
  readonly params?: object;
}

/** Part of the checkpoint format. Line endings and the order of the params play no part. */
export function sourceDigestOf({ language, text, params = {} }: ModelSource): string {
  const settings = Object.entries(params).sort(([left], [right]) => (left < right ? -1 : 1));
  return digestOf(JSON.stringify([language, digestOf(text.replaceAll("\r\n", "\n")), settings]));
}
