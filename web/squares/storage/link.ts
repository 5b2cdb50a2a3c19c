// A position in an address: `#/squares?v=1&size=7x7&clues=3.3.0-3.5.0&squares=1.1.2&name=Lighthouse&sum=…`.
import { LONGEST_TITLE, type Position } from "../game.js";
import { checkVersion, damaged, toPosition } from "./validate.js";

export const ROUTE = "#/squares";
const VERSION = 1;

/** The title is no part of the checksum: a reader that knows nothing of titles opens the link all the same. */
export interface Linked extends Position {
  readonly title?: string;
}

/** The part of the address from `#` on. */
export function writeLink({ puzzle, squares, title }: Linked): string {
  const size = `${puzzle.rows}x${puzzle.cols}`;
  const [clues, drawn] = [puzzle.clues, squares].map((list) => list.map((triple) => triple.join(".")).join("-"));
  const query = `v=${VERSION}&size=${size}&clues=${clues}${drawn && `&squares=${drawn}`}`;
  const name = title ? `&${new URLSearchParams({ name: title })}` : "";
  return `${ROUTE}?${query}${name}&sum=${checksum([size, clues, drawn])}`;
}

export function isLink(address: string): boolean {
  return address.includes(`${ROUTE}?`);
}

/**
 * What a link holds, from a text for which `isLink` holds. As in a message, the link may have words or punctuation
 * before and after it, and be broken across lines. Throws a `FormatError`.
 */
export function readLink(text: string): Linked {
  const [written] = text.slice(text.indexOf(ROUTE) + ROUTE.length).split("#", 1);
  const query = new URLSearchParams(written.replace(/\s|%0[AD]/gi, "").replaceAll("&amp;", "&"));
  checkVersion(Number(query.get("v")), VERSION);
  const fields = ["size", "clues", "squares"].map((name) => query.get(name) ?? "");
  if (!query.get("sum")?.startsWith(checksum(fields))) throw damaged("part of it is missing or has been changed");
  const [size, clues, squares] = fields;
  const [rows, cols] = size.split("x").map(Number);
  const title = query.get("name")?.trim().slice(0, LONGEST_TITLE) || undefined;
  return { ...toPosition({ rows, cols, clues: readTriples(clues) }, readTriples(squares)), title };
}

function readTriples(text: string): number[][] {
  return text === "" ? [] : text.split("-").map((triple) => triple.split(".").map(Number));
}

/** FNV-1a. Without it, a link that was cut short could read as another puzzle. */
function checksum(fields: readonly string[]): string {
  let hash = 0x811c9dc5;
  for (const character of fields.join("&")) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}
