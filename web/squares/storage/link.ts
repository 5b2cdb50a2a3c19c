// A position in an address: `#/squares?v=1&size=7x7&clues=3.3.0-3.5.0&squares=1.1.2&sum=…`. It needs no escaping.
import type { Position } from "../game.js";
import { checkVersion, damaged, toPosition } from "./validate.js";

export const ROUTE = "#/squares";
const VERSION = 1;

/** The part of the address from `#` on. */
export function writeLink({ puzzle, squares }: Position): string {
  const size = `${puzzle.rows}x${puzzle.cols}`;
  const [clues, drawn] = [puzzle.clues, squares].map((list) => list.map((triple) => triple.join(".")).join("-"));
  const query = `v=${VERSION}&size=${size}&clues=${clues}${drawn && `&squares=${drawn}`}`;
  return `${ROUTE}?${query}&sum=${checksum([size, clues, drawn])}`;
}

export function isLink(address: string): boolean {
  return address.includes(`${ROUTE}?`);
}

/** The position in an address for which `isLink` holds. Throws a `FormatError`. */
export function readLink(address: string): Position {
  const query = new URLSearchParams(address.slice(address.indexOf(ROUTE) + ROUTE.length).trim());
  checkVersion(Number(query.get("v")), VERSION);
  const fields = ["size", "clues", "squares"].map((name) => query.get(name) ?? "");
  if (query.get("sum") !== checksum(fields)) throw damaged("part of it is missing or has been changed");
  const [size, clues, squares] = fields;
  const [rows, cols] = size.split("x").map(Number);
  return toPosition({ rows, cols, clues: readTriples(clues) }, readTriples(squares));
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
