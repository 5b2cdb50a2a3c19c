// The params and enums of a model, from the values that reading its text gave them.
import type { Word } from "../../language/reading/syntax.js";
import type { Scope } from "../../language/scope.js";
import { Member, SharedMember } from "../../language/values/enums.js";
import { Fraction, Interval, List, type Value as Parsed } from "../../language/values/values.js";
import { number, TRUE } from "../terms/build.js";
import { type Ends, type Name, refuse } from "../terms/term.js";
import { tabulated } from "./data.js";
import { constantName } from "./lets.js";
import { listOf, type Names, rangeOf, type Scalar, scalar, type Value } from "./values.js";

export class Constants {
  /** Where each enum is declared. */
  private readonly enums: Map<Names, number> = new Map();
  private readonly members: Map<Names, Name[]> = new Map();

  constructor(private readonly scope: Scope) {}

  /** A param or an enum. `declared` are the indices that the text gives it. */
  declare({ text, start }: Word, declared: readonly Ends[] = []): Value {
    const { value: parsed, kind } = this.scope.resolve({ text, start });
    if (kind === "enum" && parsed instanceof Interval && parsed.names) this.enums.set(parsed.names, start);
    const value = this.converted(parsed, start);
    if (value.kind === "sequence") return value.range ? value : tabulated(value, text, true, declared);
    const { term, denominator } = value;
    const isWhole = term.kind === "number" && denominator.kind === "number" && denominator.value === 1;
    return isWhole ? { ...value, term: constantName(text, term.value) } : value;
  }

  member(owner: Word | undefined, member: Word): Value {
    return this.converted(this.scope.resolveMember(owner, member), member.start);
  }

  private named({ names, position }: Member): Scalar {
    const known = this.members.get(names) ?? [];
    this.members.set(names, known);
    known[position] ??= { ...constantName(names[position], position), isDeclared: false, isMember: true };
    return { ...scalar(known[position]), names };
  }

  /** `start` is where it is used: an enum that is declared later has no say in what a member means. */
  private converted(value: Parsed, start: number): Value {
    if (typeof value !== "object") return scalar(number(Number(value)));
    if (value instanceof Member) return this.named(value);
    if (value instanceof SharedMember) {
      const options = value.options.filter(({ names }) => (this.enums.get(names) ?? Infinity) <= start);
      const all = options.map((option) => this.named(option));
      return options.every(({ position }) => position === options[0].position) ? all[0] : { ...all[0], options: all };
    }
    if (value instanceof Fraction)
      return scalar(number(value.numerator as number), TRUE, number(value.denominator as number));
    if (value instanceof Interval)
      return rangeOf(number(value.min), number(Math.min(value.max, Number.MAX_SAFE_INTEGER)), value.names);
    if (!(value instanceof List)) refuse("write out this constant");
    const items = value.items.map((item) => this.converted(item, start));
    return listOf(items, number(value.base), value.indices?.names);
  }
}
