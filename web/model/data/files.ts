// Changes to a model's data. Each gives it a new revision.
import { newId } from "../../common/storage.js";
import type { Attachment, Data } from "../input.js";

/** As the library's limit. A larger file is refused before it is read. */
export const MOST_BYTES: number = 256 * 2 ** 20;

const SIZES = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

export function sizeText(bytes: number): string {
  return bytes < 2 ** 20 ? `${SIZES.format(bytes / 2 ** 10)} kB` : `${SIZES.format(bytes / 2 ** 20)} MB`;
}

export function revised(data: Data, change: Partial<Data>): Data {
  return { ...data, ...change, revision: newId() };
}

/** A file takes the place of one of its name, and keeps whatever it does not say itself. */
export function withFile(data: Data, file: Attachment): Data {
  const isNew = data.files.every(({ name }) => name !== file.name);
  const files = data.files.map((each) => (each.name === file.name ? { ...each, ...file } : each));
  return revised(data, { files: isNew ? [...files, file] : files });
}

export function withoutFile(data: Data, name: string): Data {
  return revised(data, { files: data.files.filter((file) => file.name !== name) });
}

/** Pasted text, under a name that no file has. */
export function pasted(text: string, { files }: Data): Attachment {
  const extension = /^\s*(?:\{|\[\s*[[{"\d\]-])/.test(text) ? "json" : "csv";
  for (let number = 1; ; number++) {
    const name = `pasted${number > 1 ? `-${number}` : ""}.${extension}`;
    if (files.every((file) => file.name !== name)) return { name, bytes: new Blob([text]) };
  }
}
