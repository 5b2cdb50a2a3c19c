// Settles the members of the enums that list none, and matches labels with members.
import { type Cells, type Naming, nameIn } from "./contents.js";
import { DataError, describePlace, quote } from "./errors.js";
import { Names } from "./names.js";
import type { Outline } from "./outline.js";

export class Membership {
  /** For each enum whose members came from data, the first file that gave some. */
  readonly sources: Map<string, string> = new Map();
  /** The cells that gave an enum all of its members, and so need not be looked up in it. */
  private readonly lists: Map<string, Cells> = new Map();

  constructor(private readonly outline: Outline) {}

  /** The first list of an enum gives its members and their order. Any other must agree with it, in any order. */
  takeLists(namings: readonly Naming[]): void {
    for (const { kind, enumName, labels } of namings) {
      if (kind !== "list") continue;
      if (this.outline.members.has(enumName)) this.distinctPositionsOf(labels, enumName);
      else {
        this.settle(enumName, labels, listOf(labels, enumName));
        this.lists.set(enumName, labels);
      }
    }
  }

  /** An enum that no file lists has the members that are mentioned, in the order in which they first are. */
  takeMentions(namings: readonly Naming[]): void {
    const unlisted = namings.filter(({ enumName }) => !this.outline.members.has(enumName));
    for (const { enumName, labels } of unlisted) {
      const members = this.outline.members.get(enumName) ?? this.settle(enumName, labels, new Names());
      for (const [index, cell] of labels.values.entries()) {
        if (cell !== "" && members.positionOf(nameIn(cell)) === undefined)
          members.add(newName(labels, index, enumName));
      }
    }
  }

  membersOf(enumName: string): readonly string[] {
    return this.outline.members.get(enumName)?.list ?? [];
  }

  /** The position in the enum of the member that each label names. */
  positionsOf(labels: Cells, enumName: string): number[] {
    if (this.lists.get(enumName) === labels) return labels.values.map((_, position) => position);
    const members = this.outline.members.get(enumName) ?? new Names();
    return labels.values.map((cell, index) => {
      // `--csv` writes a `'` before a name that looks like a formula.
      const position = members.positionOf(nameIn(cell)) ?? members.positionOf(nameIn(cell).replace(/^'/, ""));
      if (position !== undefined) return position;
      const name = newName(labels, index, enumName);
      const source = this.sources.has(enumName) ? `, as ${this.sources.get(enumName)} gives it` : "";
      const message = `${quote(name)} is not a member of \`${enumName}\`${source}${members.advice(name)}`;
      throw new DataError(labels.placeOf(index), message);
    });
  }

  private distinctPositionsOf(labels: Cells, enumName: string): void {
    const firstAt = new Int32Array(this.membersOf(enumName).length).fill(-1);
    for (const [index, position] of this.positionsOf(labels, enumName).entries()) {
      if (firstAt[position] >= 0) throw repeated(labels, index, firstAt[position]);
      firstAt[position] = index;
    }
  }

  private settle(enumName: string, labels: Cells, members: Names): Names {
    this.outline.members.set(enumName, members);
    this.sources.set(enumName, labels.placeOf(0).file);
    return members;
  }
}

function listOf(labels: Cells, enumName: string): Names {
  const members = new Names();
  for (const index of labels.values.keys()) {
    const name = newName(labels, index, enumName);
    if (!members.add(name)) throw repeated(labels, index, members.list.indexOf(name));
  }
  return members;
}

function newName({ values, placeOf }: Cells, index: number, enumName: string): string {
  const name = nameIn(values[index]);
  if (name !== "" && !/\p{Cc}/u.test(name)) return name;
  const found = values[index] === "" ? "is empty" : `holds ${quote(values[index])}`;
  const wanted = name === "" ? "name a member" : "have no control characters, to name a member";
  throw new DataError(placeOf(index), `the cell ${found}; it should ${wanted} of \`${enumName}\``);
}

function repeated({ values, placeOf }: Cells, index: number, first: number): DataError {
  const [place, earlier] = [placeOf(index), placeOf(first)];
  const where = describePlace(earlier) === describePlace(place) ? "" : `; it is also at ${describePlace(earlier)}`;
  return new DataError(place, `${quote(values[index])} is listed twice${where}`);
}
