import type { Declarations, ParamDeclaration } from "../language/declarations.js";
import { type Cell, nameIn } from "./contents.js";
import { Names } from "./names.js";
import { isNumeric } from "./values/numerals.js";
import { truthOf } from "./values/truth.js";

/** What may follow the name in a heading: `Price (€)`, `Price €`, `Price:`, `Nights?`. */
const UNIT = / ?(?:[([（][^()[\]（]*[)\]）]|[\p{Sc}%])? ?[:：?*]?$/u;

/** What a model asks of its data: its enums, with the members that are known so far, and its params. */
export class Outline {
  readonly members: Map<string, Names> = new Map();
  readonly params: ReadonlyMap<string, ParamDeclaration>;
  private readonly enumNames: Names;
  private readonly paramNames: Names;

  constructor({ enums, params }: Declarations) {
    this.params = new Map(params.map((param) => [param.name, param]));
    this.enumNames = new Names(enums.map(({ name }) => name));
    this.paramNames = new Names(this.params.keys());
    for (const { name, members } of enums) {
      if (members) this.members.set(name, new Names(members.map((member) => member.normalize())));
    }
  }

  enumHeaded(heading: string): string | undefined {
    return this.enumNames.find(heading) ?? this.enumNames.find(heading.replace(UNIT, ""));
  }

  paramHeaded(heading: string): string | undefined {
    return this.paramNames.find(heading) ?? this.paramNames.find(heading.replace(UNIT, ""));
  }

  /** What a key of JSON names. It is only one thing, and a name that is spelt exactly so comes first. */
  keyed(key: string): { param?: string | undefined; enumName?: string | undefined } {
    const [param, enumName] = [this.paramNames.find(key), this.enumNames.find(key)];
    return param === undefined || enumName === key ? { enumName } : { param };
  }

  isHeading(text: string): boolean {
    return (this.paramHeaded(text) ?? this.enumHeaded(text)) !== undefined;
  }

  /** The end of a message about a heading that names nothing. */
  nearest(heading: string): string {
    return new Names([...this.paramNames.list, ...this.enumNames.list]).nearest(heading);
  }

  /** For each dimension of a param, the enum that indexes it, if one does. */
  indicesOf(param: string): (string | undefined)[] {
    const dimensions = this.params.get(param)?.dimensions ?? [];
    return dimensions.map((name) => (name !== undefined && this.enumNames.list.includes(name) ? name : undefined));
  }

  /** Until then, any word may turn out to be a member. */
  get knowsAllMembers(): boolean {
    return this.enumNames.list.every((name) => this.members.has(name));
  }

  isMemberOf(enumName: string | undefined, cell: Cell): boolean {
    return enumName !== undefined && this.members.get(enumName)?.positionOf(nameIn(cell)) !== undefined;
  }

  /** The first enum that is known to have all of the cells as members. */
  ownerOf(cells: readonly Cell[]): string | undefined {
    return [...this.members.keys()].find((name) => cells.every((cell) => this.isMemberOf(name, cell)));
  }

  isValue(cell: Cell): boolean {
    return isNumeric(cell) || truthOf(cell) !== undefined || this.ownerOf([cell]) !== undefined;
  }
}
