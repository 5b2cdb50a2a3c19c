// An answer calls a condition `NAME` or `TEXT (line 3)`, and an instance of it `NAME (p=ana, d=mon)`.
import { namedConditionsIn } from "../editor/statements.js";

const UNNAMED = /^(.*?) \(line (\d+)\)(?: \((.*)\))?$/s;

/** The conditions that one statement makes, or several statements of one name. */
export interface Group {
  readonly title: string;
  /** The line of a statement that has no name, whose title is then its text. */
  readonly line: number | undefined;
  /** Such as `p=ana, d=mon`. */
  readonly instances: string[];
}

function split(name: string, titles: ReadonlyMap<string, unknown>): [title: string, line?: number, instance?: string] {
  if (titles.has(name)) return [name];
  // A title may hold brackets itself, so the longest that fits is taken.
  for (let end = name.lastIndexOf(" ("); end >= 0; end = end > 0 ? name.lastIndexOf(" (", end - 1) : -1) {
    if (titles.has(name.slice(0, end))) return [name.slice(0, end), undefined, name.slice(end + 2, -1)];
  }
  const unnamed = UNNAMED.exec(name);
  return unnamed ? [unnamed[1], Number(unnamed[2]), unnamed[3]] : [name];
}

/** `titles` are those of the model that the answer was about. */
export function groupsOf(names: readonly string[], titles: ReadonlyMap<string, unknown>): Group[] {
  const groups = new Map<string, Group>();
  for (const name of names) {
    const [title, line, instance] = split(name, titles);
    const key = `${line} ${title}`;
    const group = groups.get(key) ?? { title, line, instances: [] };
    groups.set(key, group);
    if (instance !== undefined) group.instances.push(instance);
  }
  return [...groups.values()];
}

/** Finds where a group's statements stand `now`, though the model may have been edited since it was `asked` about. */
export function lineFinder(asked: string, now: string): (group: Group) => readonly number[] {
  const named = namedConditionsIn(now);
  const [before, lines] = [asked.split("\n"), now.split("\n")];
  return ({ title, line }) => {
    if (line === undefined) return named.get(title) ?? [];
    const moved = lines[line - 1] === before[line - 1] ? line : lines.indexOf(before[line - 1]) + 1;
    return moved > 0 ? [moved] : [];
  };
}
