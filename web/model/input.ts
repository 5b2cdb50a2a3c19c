import type { DataOptions } from "unriddle/data";

/** A file of CSV or JSON. Its bytes are a `Blob`, which passes to a worker or into storage without being copied by the page. */
export interface Attachment {
  readonly name: string;
  readonly bytes: Blob;
  /** The one param that it fills, if it is a grid or a list and not a table. */
  readonly param?: string;
}

export interface Data {
  /** Changes whenever the rest does, so that large files need never be compared. */
  readonly revision: string;
  readonly files: readonly Attachment[];
  readonly decimalMark?: DataOptions["decimalMark"];
}

/** All that a model is made from. */
export interface Input {
  readonly text: string;
  readonly data: Data;
}

export const NO_DATA: Data = { revision: "", files: [] };

export function isSameInput(left: Input, right: Input): boolean {
  return left.text === right.text && left.data.revision === right.data.revision;
}
