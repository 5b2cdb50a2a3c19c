// The games that this browser keeps. Each has a key of its own, so a new puzzle or a link never writes over a different
// game, and one that cannot be read is simply left where it is.
import { newId, readStored, removeStored, storedIds, withStorage, writeStored } from "../../common/storage.js";
import { areSame, type Game, hasWork, isSamePuzzle, type Position } from "../game.js";
import { readSaved, type SavedGame, writeSaved } from "./saved.js";
import { FormatError } from "./validate.js";

const GAME_PREFIX = "unriddle.squares.game.";
const CURRENT_KEY = "unriddle.squares.current";

/** What is stored under an id: the text, and either the game or why it cannot be read. */
export type Entry = { readonly id: string; readonly text: string } & (SavedGame | { readonly fault: string });

/** The texts, by id, that the storage has refused. They are on the shelf like any other, and are offered to it again. */
const unsaved = new Map<string, string>();
/** The stored texts, by id, that this tab's work is built on. Only these may be written over. */
const seen = new Map<string, string>();
let currentId: string | undefined;

function toEntry(id: string, text: string): Entry {
  try {
    return { id, text, ...readSaved(id, text) };
  } catch (error) {
    if (error instanceof FormatError) return { id, text, fault: error.message };
    throw error;
  }
}

function readEntry(id: string): Entry | undefined {
  const text = unsaved.get(id) ?? readStored(GAME_PREFIX + id);
  return text === undefined ? undefined : toEntry(id, text);
}

export function readGame(id: string | undefined): Game | undefined {
  const entry = id === undefined ? undefined : readEntry(id);
  return entry && "game" in entry ? entry.game : undefined;
}

/** The latest first, and those that cannot be read last. */
export function listEntries(): Entry[] {
  const timeOf = (entry: Entry): number => ("game" in entry ? entry.savedAt : 0);
  return [...new Set([...storedIds(GAME_PREFIX), ...unsaved.keys()])]
    .flatMap((id) => readEntry(id) ?? [])
    .sort((left, right) => timeOf(right) - timeOf(left));
}

function listGames(): Game[] {
  return listEntries().flatMap((entry) => ("game" in entry ? entry.game : []));
}

/** The game last open in this tab, or else in any tab. */
export function currentEntry(): Entry | undefined {
  const id = currentId ?? withStorage(() => sessionStorage.getItem(CURRENT_KEY) ?? localStorage.getItem(CURRENT_KEY));
  return id ? readEntry(id) : undefined;
}

/** The latest game on this puzzle. If the position has squares, the game must have just those. */
export function findGame({ puzzle, squares }: Position): Game | undefined {
  return listGames().find(
    (game) => isSamePuzzle(game.puzzle, puzzle) && (squares.length === 0 || areSame(game.squares, squares)),
  );
}

/** `title`, with a number after it if another game is called that. */
export function freeTitle(title: string): string {
  const taken = new Set(listGames().map((game) => game.title));
  let free = title;
  for (let number = 2; taken.has(free); number++) free = `${title} ${number}`;
  return free;
}

/** The latest version of the game, which the caller must build on from now. */
export function takeUp(game: Game): Game {
  const entry = readEntry(game.id);
  if (!entry || !("game" in entry)) return game;
  if (!unsaved.has(game.id)) seen.set(game.id, entry.text);
  return entry.game;
}

/** Stores the game as the current one. */
export function saveGame(game: Game): void {
  currentId = game.id;
  unsaved.set(game.id, writeSaved({ game, savedAt: Date.now() }));
  flush();
}

export function renameGame({ game, savedAt }: SavedGame, title: string): void {
  unsaved.set(game.id, writeSaved({ game: { ...takeUp(game), title }, savedAt }));
  flush();
}

/** Gives the entry as it last was, for `restoreEntry`. */
export function removeEntry(entry: Entry): Entry {
  const last = readEntry(entry.id) ?? entry;
  unsaved.delete(entry.id);
  removeStored(GAME_PREFIX + entry.id);
  flush();
  return last;
}

export function restoreEntry({ id, text }: Entry): void {
  unsaved.set(id, text);
  flush();
}

/** Whether a reload would lose nothing. */
export function isAllSaved(): boolean {
  return unsaved.size === 0;
}

function flush(): void {
  for (const [id, text] of unsaved) {
    if (!moveUnseenAside(id) || !writeStored(GAME_PREFIX + id, text)) continue;
    unsaved.delete(id);
    seen.set(id, text);
    if (id !== currentId) continue;
    withStorage(() => sessionStorage.setItem(CURRENT_KEY, id));
    writeStored(CURRENT_KEY, id);
  }
  // Listening only while it matters lets the browser keep the page to come back to.
  if (isAllSaved()) removeEventListener("beforeunload", askBeforeLeaving);
  else addEventListener("beforeunload", askBeforeLeaving);
}

/** Makes a game of its own of any work that another tab has stored under `id`. Says whether `id` may be written now. */
function moveUnseenAside(id: string): boolean {
  const [text, known] = [readStored(GAME_PREFIX + id), seen.get(id)];
  if (text === undefined || text === known) return true;
  const entry = toEntry(id, text);
  if (known !== undefined && workIn(entry) === workIn(toEntry(id, known))) return true;
  const renamed =
    "game" in entry
      ? writeSaved({ ...entry, game: { ...entry.game, title: freeTitle(`${entry.game.title}, from another tab`) } })
      : text;
  if (!writeStored(GAME_PREFIX + newId(), renamed)) return false;
  seen.set(id, text);
  return true;
}

/** What is left of an entry without its time and its mode, which change by a mere look at the game. */
function workIn(entry: Entry): string {
  return "game" in entry ? writeSaved({ game: { ...entry.game, mode: "play" }, savedAt: 0 }) : entry.text;
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  const entries = Array.from(unsaved, ([id, text]) => toEntry(id, text));
  if (entries.some((entry) => !("game" in entry) || hasWork(entry.game))) event.preventDefault();
}
