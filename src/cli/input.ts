import { createReadStream, readFileSync, statSync } from "node:fs";
import { checkInputSize, decodeText } from "../text/decode.js";
import { ParseError, type Source } from "../text/errors.js";
import { systemError, UsageError } from "./errors.js";

let hasReadStandardInput = false;

/** The text of a file, or of standard input for `-`, and the name by which messages call it. */
export async function readSource(file: string): Promise<Source> {
  const { name, bytes } = await readBytes(file);
  return { name, text: decodeText(bytes, name) };
}

export async function readBytes(file: string): Promise<{ name: string; bytes: Uint8Array }> {
  const name = file === "-" ? "<stdin>" : file;
  if (file === "-") {
    if (hasReadStandardInput) throw new UsageError("only one file can be - (standard input)");
    hasReadStandardInput = true;
  }
  try {
    return { name, bytes: file === "-" ? await readStream(process.stdin, name) : await readPath(file) };
  } catch (error) {
    throw error instanceof ParseError ? error : systemError(`read ${name}`, error as NodeJS.ErrnoException);
  }
}

async function readPath(path: string): Promise<Uint8Array> {
  const status = statSync(path);
  // A pipe or a device has no size to check beforehand.
  if (!status.isFile()) return readStream(createReadStream(path), path);
  checkInputSize(status.size, path);
  return readFileSync(path);
}

async function readStream(stream: AsyncIterable<Buffer>, name: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkInputSize(size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}
