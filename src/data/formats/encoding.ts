import { checkInputSize, decodeText, markedEncoding } from "../../text/decode.js";
import { ParseError } from "../../text/errors.js";
import { DataError } from "../errors.js";

/** Whether `name` is that of an encoding, such as `windows-1252` or `gbk`. */
export function isEncoding(name: unknown): boolean {
  try {
    return typeof name === "string" && Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** The text of a data file. No encoding is guessed: `encoding` is that of CSV which has no byte order mark. */
export function textOf(saved: string | Uint8Array, file: string, encoding: string | undefined): string {
  checkInputSize(saved.length, file);
  if (typeof saved === "string") return saved.replace(/^\ufeff/, "");
  if (/\.(xlsx?|ods|numbers)$/i.test(file) && saved.includes(0)) {
    throw new DataError({ file }, 'a workbook cannot be read; save the sheet as "CSV UTF-8"');
  }
  if (markedEncoding(saved) || /\.json$/i.test(file)) return decodeText(saved, file);
  return encoding === undefined ? decodeUtf8(saved, file) : decodeAs(encoding, saved, file);
}

function decodeUtf8(bytes: Uint8Array, file: string): string {
  try {
    return decodeText(bytes, file);
  } catch (error) {
    if (!(error instanceof ParseError) || bytes.includes(0)) throw error;
    const advice = 'save it as "CSV UTF-8", or name its encoding with `--encoding` or the option `encoding`';
    const usual = "Excel's plain CSV is `windows-1252` in Western Europe and the Americas";
    throw new DataError({ file, row: error.line }, `this is not UTF-8 text; ${advice}\n${usual}`);
  }
}

/** Unless it streams, Node 20 takes windows-1252 for Latin-1, and loses the euro sign. */
function decodeAs(encoding: string, bytes: Uint8Array, file: string): string {
  const decoder = new TextDecoder(encoding);
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  if (!text.includes("\ufffd") && !text.includes("\0")) return text;
  throw new DataError({ file }, `this is not ${encoding} text; name another encoding, or save it as "CSV UTF-8"`);
}
