// Terms as expressions. A loop within one goes before its statement if it is always needed, and else into a function.
import { nested, type Routine, type Statement } from "../program.js";
import { helper, is, minus, number, refuseOverflow } from "../terms/build.js";
import { magnitudeOf } from "../terms/helpers.js";
import { mostTurns, nameOver, spanOf } from "../terms/spans.js";
import { isComparison, isSame, isTruth, type Name, refuse, type Term, type TermOf } from "../terms/term.js";
import { joined, titleFrom } from "../terms/titles.js";
import { mentionsOf } from "../terms/walk.js";
import { BINDING, type Dialect, type Type } from "./dialect.js";
import { accumulation, returning, textOf } from "./folds.js";
import { type Globals, LARGEST_SMALL } from "./globals.js";
import type { Names } from "./names.js";

/** What writes the statements and functions that an expression needs. */
interface Writer {
  readonly dialect: Dialect;
  readonly names: Names;
  readonly globals: Globals;
  readonly label: string | undefined;
  hasFunction(key: object): boolean;
  line(text: string): void;
  statements(statements: readonly Statement[]): void;
  define(key: object, routine: Routine, result: Type, isDeclared: boolean): string;
}

type Code = readonly [text: string, binding: number];

/** A list is kept on the stack. */
const LONGEST_LIST = 100_000;

export function typeOf(term: Term): Type {
  return isTruth(term) ? "truth" : "number";
}

function isList(term: Term): term is TermOf<"fold"> {
  return term.kind === "fold" && term.folding === "list";
}

function hasLoops(term: Term): boolean {
  return isList(term) && term.pieces.some(({ clauses }) => clauses.length > 0);
}

export class Expressions {
  /** The greatest magnitude that the program computes. */
  magnitude = 0;
  /** Whether what is being written may be passed over, or computed again, so that nothing of it can go before its statement. */
  isLazy = false;

  constructor(private readonly writer: Writer) {}

  print(term: Term, type: Type = "number", needed = 0): string {
    let [text, binding] = this.code(term, type);
    const { asNumber } = this.writer.dialect;
    if (asNumber && type === "number" && isTruth(term)) [text, binding] = [`${asNumber}(${text})`, BINDING.atom];
    return binding < needed ? `(${text})` : text;
  }

  lazily<Result>(write: () => Result, isLazy = true): Result {
    const before = this.isLazy;
    this.isLazy = isLazy;
    const result = write();
    this.isLazy = before;
    return result;
  }

  private reach(magnitude: number): void {
    if (!(magnitude <= Number.MAX_SAFE_INTEGER)) refuseOverflow();
    this.magnitude = Math.max(this.magnitude, magnitude);
  }

  private code(term: Term, type: Type): Code {
    const { names, globals, dialect } = this.writer;
    if (term.kind !== "name" || term.max < Infinity) this.reach(magnitudeOf(spanOf(term)));
    const local = names.find(term);
    if (local) return [local, BINDING.atom];
    if (term.kind === "number") {
      if (type === "truth") return [String(term.value !== 0), BINDING.atom];
      return [String(term.value), term.value < 0 ? BINDING.sum : BINDING.atom];
    }
    if (term.kind === "name") return [globals.name(term), BINDING.atom];
    if (term.kind === "fold") return this.fold(term);
    const { operands } = term;
    const [first, second, third] = operands;
    if (this.isLazy && operands.some((part) => hasLoops(part) && !this.wholeRow(part)))
      return this.asFunction(term, this.titled(isTruth(term) ? "holds" : "value", !isTruth(term)));
    if (isComparison(term.kind)) {
      const sign = term.kind === "==" ? dialect.equal : term.kind === "!=" ? dialect.unequal : term.kind;
      const side = (part: Term): string => this.print(part, "number", part.kind === "not" ? BINDING.atom : BINDING.sum);
      return [`${side(first)} ${sign} ${side(second)}`, BINDING.comparison];
    }
    switch (term.kind) {
      case "item": {
        const indices = operands.map(
          (index, level) => `[${this.print(minus(index, globals.origin(term.table, level)))}]`,
        );
        return [globals.table(term.table) + indices.join(""), BINDING.atom];
      }
      case "sum":
        return this.sum(term);
      case "*": {
        if (is(first, 1)) return this.code(second, "number");
        const left = this.widened(first, magnitudeOf(spanOf(term)), BINDING.product);
        return [`${left} * ${this.print(second, "number", BINDING.prefix)}`, BINDING.product];
      }
      case "div":
      case "/":
      case "%": {
        const sign = term.kind === "%" ? "%" : "/";
        const text = `${this.print(first, "number", BINDING.product)} ${sign} ${this.print(second, "number", BINDING.prefix)}`;
        return term.kind === "div" && dialect.truncate
          ? [`${dialect.truncate}(${text})`, BINDING.atom]
          : [text, BINDING.product];
      }
      case "min":
      case "max": {
        const name = globals.helper(term.kind);
        const parts = operands.map((operand) => this.print(operand));
        const text =
          name === term.kind
            ? parts.reduce((left, right) => `${name}(${left}, ${right})`)
            : `${name}(${parts.join(", ")})`;
        return [text, BINDING.atom];
      }
      case "not":
        return [`!${this.print(first, "truth", BINDING.prefix)}`, BINDING.prefix];
      case "choose": {
        const condition = this.print(first, "truth", BINDING.or);
        const [yes, no] = this.lazily(() => [this.print(second, type, BINDING.or), this.print(third, type)]);
        return [`${condition} ? ${yes} : ${no}`, BINDING.choice];
      }
      case "pick": {
        const items = isList(second)
          ? this.list(second)[0]
          : dialect.array(operands.slice(1).map((item) => this.print(item)));
        return [`${items}[${this.print(first)}]`, BINDING.atom];
      }
      case "helper": {
        const inputs = operands.flatMap((operand) => (isList(operand) ? this.list(operand) : [this.print(operand)]));
        if (term.name === "isNew" && dialect.asNumber) inputs.pop();
        return [`${globals.helper(term.name)}(${inputs.join(", ")})`, BINDING.atom];
      }
      case "call":
        return this.call(term);
      default: {
        const parts = operands.map((part, at) =>
          this.lazily(() => this.print(part, "truth", BINDING.comparison), this.isLazy || at > 0),
        );
        return term.kind === "or" ? [parts.join(" || "), BINDING.or] : [parts.join(" && "), BINDING.and];
      }
    }
  }

  /** A name for a function, after the requirement that needs it. */
  private titled(word: string, isNoun: boolean): string {
    return titleFrom(this.writer.label, word) ?? (isNoun ? joined("find", word) : word);
  }

  private widened(term: Term, magnitude: number, needed: number): string {
    const cast = magnitude > 2 * LARGEST_SMALL - 1 ? this.writer.dialect.widening(term) : "";
    return cast + this.print(term, "number", cast ? BINDING.prefix : needed);
  }

  /** It begins with a term that is added, if there is one. */
  private sum({ operands, weights, offset }: TermOf<"sum">): Code {
    const parts: [number, Term | undefined][] = operands.map((operand, at) => [weights[at], operand]);
    if (offset !== 0) parts.push([offset, undefined]);
    const lead = parts.findIndex(([weight]) => weight > 0);
    if (lead > 0) parts.unshift(...parts.splice(lead, 1));
    let [min, max, magnitude] = [0, 0, 0];
    for (const [weight, operand] of parts) {
      const span = operand ? spanOf(operand) : { min: 1, max: 1 };
      min += Math.min(weight * span.min, weight * span.max);
      max += Math.max(weight * span.min, weight * span.max);
      magnitude = Math.max(magnitude, -min, max, Math.abs(weight), Math.abs(weight) * magnitudeOf(span));
    }
    this.reach(magnitude);
    const texts = parts.map(([weight, operand], at) => {
      const size = Math.abs(weight);
      const sign = at === 0 ? (weight < 0 ? "-" : "") : weight < 0 ? " - " : " + ";
      if (!operand) return sign + size;
      const isBare = operand.kind === "*" || (size === 1 && sign !== "-");
      return `${sign}${size === 1 ? "" : `${size} * `}${this.widened(operand, magnitude, isBare && size === 1 ? BINDING.product : BINDING.prefix)}`;
    });
    return [texts.join(""), parts.length === 1 && lead === 0 ? BINDING.product : BINDING.sum];
  }

  private fold(term: TermOf<"fold">, text = textOf(term), key: Term = term): Code {
    if (term.folding === "distinct") return this.code(helper("isDistinct", { ...term, folding: "list" }), "truth");
    if (this.isLazy || this.writer.hasFunction(term)) return this.asFunction(term, this.titled(text, !isTruth(term)));
    const result: Name = { ...nameOver(text, spanOf(term), "state"), isTruth: isTruth(term), isDeclared: key !== term };
    this.writer.statements(accumulation(term, result));
    return [this.writer.names.alias(key, result), BINDING.atom];
  }

  private call(term: TermOf<"call">): Code {
    const { text, body } = term;
    if (term.parameters.length > 0 || this.isLazy || this.writer.hasFunction(body))
      return this.asFunction(body, text, term);
    if (body.kind === "fold" && body.folding !== "distinct") return this.fold(body, text, term);
    const name: Name = { ...nameOver(text, spanOf(body), "state"), isTruth: isTruth(body), isDeclared: true };
    this.writer.statements([{ kind: "declare", name, value: body }]);
    return [this.writer.names.alias(term, name), BINDING.atom];
  }

  /** Its parameters are those of the `let` that it computes, if any, and the local names that it reads. */
  private asFunction(body: Term, text: string, call?: TermOf<"call">): Code {
    const read = mentionsOf(body);
    const own = (call?.parameters ?? []).flatMap((name, at) =>
      read.has(name) ? [{ name, value: call?.operands[at] as Term }] : [],
    );
    const locals = [...read].filter(
      (name): name is Name =>
        name.kind === "name" && !call?.parameters.includes(name) && !!this.writer.names.find(name),
    );
    const parameters = [...locals, ...own.map(({ name }) => name)];
    const inputs = [...locals, ...own.map(({ value }) => value)].map((input) => this.print(input));
    const identifier = this.writer.define(
      body,
      { text, parameters, body: returning(body) },
      typeOf(body),
      call !== undefined,
    );
    return [`${identifier}(${inputs.join(", ")})`, BINDING.atom];
  }

  /** The row of a table that a list is, from its first slot to its last. */
  private wholeRow(list: Term): { row: Term; length: Term } | undefined {
    const [piece, other] = isList(list) ? list.pieces : [];
    const [loop, inner] = piece?.clauses ?? [];
    if (other || inner || loop?.kind !== "for" || piece.body.kind !== "item") return undefined;
    const { table, operands } = piece.body;
    const outer = operands.slice(0, -1);
    const isWhole =
      isSame(this.writer.globals.origin(table, outer.length), loop.first) && operands.at(-1) === loop.name;
    if (!isWhole || outer.some((index) => mentionsOf(index).has(loop.name))) return undefined;
    return { row: { ...piece.body, operands: outer }, length: minus(loop.last, minus(loop.first, number(1))) };
  }

  /** An array of the items, and its length. */
  private list(list: TermOf<"fold">): [string, string] {
    const { writer } = this;
    const { pieces } = list;
    if (!hasLoops(list))
      return [writer.dialect.array(pieces.map(({ body }) => this.print(body))), String(pieces.length)];
    const whole = this.wholeRow(list);
    if (whole) return [this.print(whole.row), this.print(whole.length)];
    const capacity = mostTurns(pieces);
    if (capacity > LONGEST_LIST) refuse(`list more than ${LONGEST_LIST} values for one condition`);
    const identifier = writer.names.local({}, "items");
    const { declaration, length, add } = writer.dialect.list(identifier, capacity, () =>
      writer.names.local({}, "length"),
    );
    writer.line(declaration);
    for (const { clauses, body } of pieces) writer.statements(nested(clauses, [{ kind: "append", value: body, add }]));
    return [identifier, length];
  }
}
