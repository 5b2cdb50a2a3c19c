import { Fault } from "./fault.js";
import type { MemberWord, Syntax, Word } from "./reading/syntax.js";
import { suggestion } from "./suggest.js";
import { type Enum, Member, SharedMember, spelt } from "./values/enums.js";
import { Interval, type Value } from "./values/values.js";

/** Of each enum, so that a misspelling among a million members is still reported at once. */
const MOST_SUGGESTED = 10_000;

/** What other notations call the kinds of number. */
const TYPES = /^(?:int|integer|float|real|double|decimal|number)$/;

/** What a name stands for. A `for` changes its bindings' values at each turn, and a function at each call. */
export interface Binding {
  readonly name: string;
  readonly kind: "param" | "enum" | "var" | "let" | "for";
  value: Value;
  /** For a `for`, the index of the item that it has reached. */
  index: number;
}

/** A function that the model declares. */
interface OwnFunction {
  translateCall(inputs: readonly Syntax[], start: number): () => Value;
}

/** The names that can be used at the place being read. */
export class Scope {
  private readonly declared: Map<string, Binding> = new Map();
  private readonly enums: Map<string, Enum> = new Map();
  /** The members that stand in the text, by name. Those from data may be millions, and are asked of their enums. */
  private readonly written: Map<string, Member[]> = new Map();
  private readonly fromData: Enum[] = [];
  /** The members that the text declares as names, each with its enum if only one does. No other thing may have such a name. */
  private readonly claimed: Map<string, Enum | undefined> = new Map();
  /** A function's parameters and the names of `for` clauses, outermost first. They hide declared names, and each other. */
  readonly loops: Binding[] = [];

  /** Undefined for the one whose body is being read. */
  readonly functions: Map<string, OwnFunction | undefined> = new Map();

  /** The sets hold what the whole text declares, early or late. */
  constructor(
    private readonly everyName: ReadonlySet<string>,
    readonly everyFunction: ReadonlySet<string>,
  ) {}

  checkUnused({ text, start }: Word): void {
    if (this.declared.has(text) || this.claimed.has(text)) throw new Fault(start, `\`${text}\` is already declared`);
  }

  declare(name: Word, kind: Binding["kind"], value: Value): void {
    this.checkUnused(name);
    this.declared.set(name.text, { name: name.text, kind, value, index: 0 });
  }

  /** `written` are the members that stand in the text. */
  declareEnum(name: Word, declared: Enum, written: readonly MemberWord[]): void {
    this.declare(name, "enum", new Interval(0, declared.names.length - 1, declared.names));
    this.enums.set(name.text, declared);
    if (written.length === 0) this.fromData.push(declared);
    for (const [position, member] of written.entries()) {
      const key = member.text.normalize();
      const namesakes = this.written.get(key);
      if (namesakes) namesakes.push(new Member(position, declared.names));
      else this.written.set(key, [new Member(position, declared.names)]);
      if (member.isQuoted) continue;
      const isShared = this.claimed.has(key);
      if (!isShared) this.checkUnused(member);
      this.claimed.set(key, isShared ? undefined : declared);
    }
  }

  find(name: string): Binding | undefined {
    const binding = this.loops.findLast((loop) => loop.name === name) ?? this.declared.get(name);
    if (binding || (this.everyName.has(name) && !this.claimed.has(name))) return binding;
    const value = this.findMember(name);
    return value && { name, kind: "enum", value, index: 0 };
  }

  resolve({ text, start }: Word): Binding {
    const binding = this.find(text);
    if (binding) return binding;
    if (this.everyName.has(text)) throw new Fault(start, `\`${text}\` is used before it is declared`);
    if (this.functions.has(text))
      throw new Fault(start, `\`${text}\` is a function, so it needs arguments in round brackets`);
    const names = [...this.loops.map(({ name }) => name), ...this.declared.keys(), "true", "false", "bool"];
    const advice = TYPES.test(text) ? "; an unknown is a whole number, in a range such as `0..100`" : "";
    const near = suggestion(text, names) || suggestMember(text, [...this.enums.values()]) || advice;
    throw new Fault(start, `\`${text}\` is not declared${near}`);
  }

  /** The member of that name, in whichever enums have one. */
  findMember(text: string): Member | SharedMember | undefined {
    const written = this.written.get(text.normalize()) ?? [];
    const given = this.fromData.flatMap((candidate) => candidate.find(text) ?? []);
    const options = given.length === 0 ? written : written.concat(given);
    return options.length < 2 ? options[0] : new SharedMember(options, this.claimed.get(text)?.find(text));
  }

  /** `owner.member`, or a member in quotes. */
  resolveMember(owner: Word | undefined, { text, start }: Word): Member | SharedMember {
    const member = owner ? this.resolveEnum(owner).find(text) : this.findMember(text);
    if (member) return member;
    const enums = owner ? [this.resolveEnum(owner)] : [...this.enums.values()];
    if (enums.length === 0)
      throw new Fault(
        start,
        `quoted text is a member of an enum, but there is none yet; declare one, as in \`enum Name {${spelt(text.slice(0, 60))}}\``,
      );
    const complaint = owner ? `\`${owner.text}\` has no member` : "no enum has the member";
    throw new Fault(start, `${complaint} \`${spelt(text.slice(0, 60))}\`${suggestMember(text, enums)}`);
  }

  private resolveEnum(owner: Word): Enum {
    const found = this.enums.get(owner.text);
    if (found) return found;
    this.resolve(owner);
    const advice = "an item is picked as in `kg[tent]`, and a function is called as in `length(a)`";
    throw new Fault(owner.start, `only an enum's name can stand before a dot, as in \`Fuel.diesel\`; ${advice}`);
  }
}

export function suggestMember(text: string, enums: readonly Enum[]): string {
  return suggestion(
    text,
    enums.flatMap(({ names }) => names.slice(0, MOST_SUGGESTED)),
    spelt,
  );
}
