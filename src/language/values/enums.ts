// Enums, and their members as constants.

/** The names of an enum's members. Two values belong to one enum when they share this very array. */
export type Names = readonly string[];

/** A constant of an enum. */
export class Member {
  constructor(
    readonly position: number,
    readonly names: Names,
  ) {}
}

/** A name that several enums have. What it is compared with, or indexes, decides which is meant. */
export class SharedMember {
  constructor(
    readonly options: readonly Member[],
    /** What it means where nothing decides: the one that the text declares, if the others come from data. */
    readonly fallback: Member | undefined,
  ) {}

  get text(): string {
    const [{ names, position }] = this.options;
    return names[position];
  }

  within(names: Names | undefined): Member | undefined {
    return names && Enum.of(names).find(this.text);
  }
}

/** A `Choice` knows only the names. */
const enums: WeakMap<Names, Enum> = new WeakMap();

export class Enum {
  readonly name: string;
  private readonly members: string[] = [];
  private readonly positions: Map<string, number> = new Map();

  constructor(name: string) {
    this.name = name;
    enums.set(this.members, this);
  }

  static of(names: Names): Enum {
    return enums.get(names) as Enum;
  }

  get names(): Names {
    return this.members;
  }

  /** False if it has that member already. */
  add(text: string): boolean {
    const key = text.normalize();
    if (this.positions.has(key)) return false;
    this.positions.set(key, this.members.push(text) - 1);
    return true;
  }

  find(text: string): Member | undefined {
    const position = this.positions.get(text.normalize());
    return position === undefined ? undefined : new Member(position, this.members);
  }
}

/** A member as a model would write it: in quotes, unless it is a name. */
export function spelt(text: string): string {
  return /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(text) ? text : quoted(text);
}

/** As a param's value, this can only mean the member `text`, even if that reads as a number or an expression. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
