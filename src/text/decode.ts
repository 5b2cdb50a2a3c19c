import { errorAt } from "./errors.js";

/** The most input that is read, in bytes or characters. */
export const MOST_INPUT: number = 256 * 1024 * 1024;

const ADVICE = "save the file as UTF-8";

/** Refuses input of `size` bytes or characters if that is past the limit. */
export function checkInputSize(size: number, name = "input"): void {
  if (size > MOST_INPUT) throw errorAt({ name, text: "" }, 0, "the input is too large: the limit is 256 MB");
}

/**
 * The text in UTF-8, or in UTF-16 with a byte order mark, without that mark. Any other encoding would have to be
 * guessed, so it is refused with a `ParseError` in the file `name`, at the first byte that cannot be read.
 */
export function decodeText(bytes: Uint8Array, name = "input"): string {
  checkInputSize(bytes.length, name);
  const encoding = markedEncoding(bytes) ?? "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const damaged = new TextDecoder(encoding).decode(bytes);
    const message = `this is not valid ${encoding.toUpperCase()} text; ${ADVICE}`;
    throw errorAt({ name, text: damaged }, damaged.indexOf("\ufffd"), message);
  }
  const zero = text.indexOf("\0");
  if (zero < 0) return text;
  const message = `a zero byte: this is a binary file, UTF-32, or UTF-16 without a byte order mark; ${ADVICE}`;
  throw errorAt({ name, text }, zero, message);
}

/** The encoding that a byte order mark states, if there is one. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? "utf-8" : undefined;
}
