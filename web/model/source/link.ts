// A shared model is `#/model?v=1&text=…`: its UTF-8, in zlib's format, in base64url. The checksum tells a damaged link.
const VERSION = "1";
const MOST_BYTES = 2_000_000;

/** Why a link cannot be made or read, as a sentence for the user. */
export class LinkError extends Error {}

/** The part of an address that shares `text`. */
export async function shareQuery(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new LinkError("This model is too long for a link.");
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `v=${VERSION}&text=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The model that a link holds. */
export async function sharedText(query: URLSearchParams): Promise<string> {
  const version = query.get("v") ?? "";
  if (/^\d+$/.test(version) && Number(version) > Number(VERSION)) {
    throw new LinkError("This link was made by a newer version of unriddle, and cannot be read here.");
  }
  const text = version === VERSION ? await unpack(query.get("text") ?? "").catch(() => undefined) : undefined;
  if (text === undefined) throw new LinkError("This link is damaged, or was cut short. Ask for it again.");
  return text;
}

async function unpack(base64url: string): Promise<string | undefined> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream("utf-8", { fatal: true }))
    .getReader();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += chunk.value;
    if (text.length > MOST_BYTES) return undefined;
  }
  return text;
}
