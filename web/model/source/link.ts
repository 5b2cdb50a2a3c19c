// A link holds bytes in zlib's format, in base64url. The checksum tells a damaged link.
// - `v=1&text=…` is a model without data: its UTF-8.
// - `v=2&work=…` is a line of JSON, which is a `Contents`, and then the bytes of each file in turn.
import { newId } from "../../common/storage.js";
import { type Data, type Input, NO_DATA } from "../input.js";

const VERSION = 2;
const MOST_BYTES = 2_000_000;
/** Mail and chat programs cut very long links short, so data is carried only in one of at most this many characters. */
const LONGEST_WITH_DATA = 100_000;

/** Why a link cannot be made or read, as a sentence for the user. */
export class LinkError extends Error {}

interface Contents {
  readonly text: string;
  readonly decimalMark?: Data["decimalMark"];
  readonly files: readonly { readonly name: string; readonly param?: string; readonly size: number }[];
  /** The names of the files that were too large to carry. */
  readonly absent: readonly string[];
}

async function pack(plain: Blob): Promise<string | undefined> {
  if (plain.size > MOST_BYTES) return undefined;
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function packWork({ text, data: { files, decimalMark } }: Input, absent: string[]): Promise<string | undefined> {
  const listed = files.map(({ name, param, bytes }) => ({ name, param, size: bytes.size }));
  const contents: Contents = { text, decimalMark, files: listed, absent };
  return pack(new Blob([JSON.stringify(contents), "\n", ...files.map(({ bytes }) => bytes)]));
}

/** The part of an address that shares `input`, and the names of any files that it leaves out. */
export async function shareQuery(input: Input): Promise<{ readonly query: string; readonly absent: string[] }> {
  const names = input.data.files.map(({ name }) => name);
  const whole = names.length > 0 ? await packWork(input, []) : undefined;
  if (whole !== undefined && whole.length <= LONGEST_WITH_DATA) return { query: `v=2&work=${whole}`, absent: [] };
  const bare = await (names.length > 0 ? packWork({ ...input, data: NO_DATA }, names) : pack(new Blob([input.text])));
  if (bare === undefined) throw new LinkError("This model is too long for a link. Download it, and send the file.");
  return { query: `${names.length > 0 ? "v=2&work" : "v=1&text"}=${bare}`, absent: names };
}

/** What a link holds. */
export async function sharedInput(query: URLSearchParams): Promise<Input & Pick<Contents, "absent">> {
  const version = query.get("v") ?? "";
  if (/^\d+$/.test(version) && Number(version) > VERSION) {
    throw new LinkError("This link was made by a newer version of unriddle, and cannot be read here.");
  }
  try {
    if (version === "1") return { text: decode(await unpack(query.get("text"))), data: NO_DATA, absent: [] };
    if (version === "2") return readWork(await unpack(query.get("work")));
  } catch {
    // However it fails, it is damaged.
  }
  throw new LinkError("This link is damaged, or was cut short. Ask for it again.");
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

function readWork(bytes: Uint8Array<ArrayBuffer>): Input & Pick<Contents, "absent"> {
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const { text, decimalMark, files: listed, absent }: Contents = JSON.parse(decode(bytes.subarray(0, end)));
  const files = listed.map(({ name, param, size }) => {
    end += size;
    return { name, param, bytes: new Blob([bytes.subarray(end - size, end)]) };
  });
  const texts = [text, ...absent, ...files.flatMap(({ name, param = "" }) => [name, param])];
  const isSound =
    end === bytes.length &&
    Array.isArray(absent) &&
    texts.every((part) => typeof part === "string") &&
    [undefined, "point", "comma"].includes(decimalMark);
  if (!isSound) throw new TypeError("not the contents of a link");
  return { text, data: { revision: newId(), files, decimalMark }, absent };
}

async function unpack(base64url: string | null): Promise<Uint8Array<ArrayBuffer>> {
  // A link that ends a sentence often takes the full stop or the bracket with it.
  const binary = atob(
    (base64url ?? "")
      .replace(/[.,;:!?)\]>"'].*/s, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/"),
  );
  const reader = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    size += chunk.value.length;
    if (size > MOST_BYTES) throw new RangeError("more than a link may hold");
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
