import { Fault } from "./fault.js";
import type { MemberWord, Syntax, Word } from "./reading/syntax.js";
import { suggestion } from "./suggest.js";
import { type Enum, type Member, SharedMember, spelt } from "./values/enums.js";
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
export interface OwnFunction {
  translateCall(inputs: readonly Syntax[], start: number): () => Value;
}

/** The names that can be used at the place being read. */
export class Scope {
  private readonly declared: Map<string, Binding> = new Map();
  private readonly enums: Enum[] = [];
  /** The members that the text declares as names, each with the enums that do so. No other thing may have such a name. */
  private readonly claimed: Map<string, Enum[]> = new Map();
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
    this.enums.push(declared);
    for (const member of written.filter(({ isQuoted }) => !isQuoted)) {
      const others = this.claimed.get(member.text);
      if (!others) this.checkUnused(member);
      this.claimed.set(member.text, [...(others ?? []), declared]);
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
    const near = suggestion(text, names) || suggestMember(text, this.enums) || advice;
    throw new Fault(start, `\`${text}\` is not declared${near}`);
  }

  /** The member of that name, in whichever enums have one. */
  findMember(text: string): Member | SharedMember | undefined {
    const options = this.enums.flatMap((candidate) => candidate.find(text) ?? []);
    if (options.length < 2) return options[0];
    const claimants = this.claimed.get(text);
    return new SharedMember(options, claimants?.length === 1 ? claimants[0].find(text) : undefined);
  }

  /** `owner.member`, or a member in quotes. */
  resolveMember(owner: Word | undefined, { text, start }: Word): Member | SharedMember {
    const enums = owner ? [this.resolveEnum(owner)] : this.enums;
    const member = owner ? enums[0].find(text) : this.findMember(text);
    if (member) return member;
    if (enums.length === 0)
      throw new Fault(
        start,
        `quoted text is a member of an enum, but there is none yet; declare one, as in \`enum Name {${spelt(text.slice(0, 60))}}\``,
      );
    const complaint = owner ? `\`${owner.text}\` has no member` : "no enum has the member";
    throw new Fault(start, `${complaint} \`${spelt(text.slice(0, 60))}\`${suggestMember(text, enums)}`);
  }

  private resolveEnum(owner: Word): Enum {
    const found = this.enums.find(({ name }) => name === owner.text);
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
