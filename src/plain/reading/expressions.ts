// An expression's syntax as a value.
import { parseExpression } from "../../language/reading/statement-parser.js";
import type { Chain, Clause, Pattern, StatementOf, Syntax, SyntaxOf, Word } from "../../language/reading/syntax.js";
import { decimalOf, type Ratio } from "../../model/numbers/decimal.js";
import { and, choose, compare, guarded, is, not, number, or, sum, TRUE } from "../terms/build.js";
import { attempt, constantOf, Evaluator } from "../terms/evaluate.js";
import { nameFor } from "../terms/spans.js";
import { type Comparison, type Piece, refuse, type Term } from "../terms/term.js";
import { isClosed, isFixed } from "../terms/walk.js";
import { add, compareValues, membership, multiply, raise, ratio, wholeDivision } from "./arithmetic.js";
import { progression, tabulated } from "./data.js";
import { apply } from "./functions.js";
import { named } from "./lets.js";
import { each, flatWalk, foldOf, indexed, leavesOf, unpacked, walked } from "./sequences.js";
import {
  listOf,
  mapped,
  type Place,
  rangeOf,
  type Scalar,
  type Sequence,
  scalar,
  scalarOf,
  selected,
  sequenceOf,
  settled,
  type Value,
} from "./values.js";

/** What the model as a whole gives to an expression. */
export interface Surroundings {
  readonly place: Place;
  declared(name: Word): Value;
  member(owner: Word | undefined, member: Word): Value;
  penalty(): Value;
  /** The function that the model has declared by that name, if it has done so before that place. */
  ownFunction(name: Word): StatementOf<"function"> | undefined;
}

/** A definition's loops are written out up to this length, where its arrays are. */
const MOST_UNROLLED = 64;
/** A set this small is tested value by value. */
const MOST_ALTERNATIVES = 4;

/** The names in a pattern, each with its part of the value. */
function boundBy(pattern: Pattern, value: Value): [string, Value][] {
  if ("text" in pattern) return [[pattern.text, value]];
  return pattern.parts.flatMap((part, position) => boundBy(part, unpacked(value, position)));
}

/** Reads expressions in one scope. */
export class Reader {
  readonly place: Place;

  constructor(
    private readonly model: Surroundings,
    private readonly locals: ReadonlyMap<string, Value> = new Map(),
    /** There while one of `DEFINITIONS` is read. */
    private readonly definition?: { readonly isUnrolled: boolean },
  ) {
    this.place = model.place;
  }

  with(text: string, value: Value): Reader {
    return new Reader(this.model, new Map(this.locals).set(text, value), this.definition);
  }

  value(syntax: Syntax): Value {
    switch (syntax.kind) {
      case "literal":
        return scalar(number(Number(syntax.value)));
      case "decimal": {
        const [numerator, denominator] = decimalOf(syntax.text.replaceAll("_", "")) as Ratio;
        return scalar(number(numerator), TRUE, number(denominator));
      }
      case "name":
        return this.locals.get(syntax.text) ?? this.model.declared(syntax);
      case "member":
        return this.model.member(syntax.owner, syntax.member);
      case "list":
        return this.list(syntax);
      case "set":
        return this.set(syntax);
      case "range":
        return this.range(syntax);
      case "comprehension":
        return this.comprehension(syntax);
      case "index":
        return indexed(
          this.value(syntax.target),
          syntax.indices.map((index) => this.value(index)),
          this.place,
        );
      case "call":
        return this.call(syntax);
      case "negate":
        return add([this.scalar(syntax.operand)], [-1]);
      case "not":
        return scalar(not(this.condition(syntax.operand)));
      case "power":
        return raise(this.scalar(syntax.base), this.whole(syntax.exponent), this.place);
      case "conditional":
        return this.conditional(syntax, 0);
      case "sum":
        return add(
          syntax.operands.map((operand) => this.scalar(operand)),
          [1, ...syntax.operators.map(({ text }) => (text === "-" ? -1 : 1))],
        );
      case "product":
        return this.product(syntax);
      case "comparison":
        return scalar(this.comparisons(syntax));
      case "iff":
        return scalar(syntax.operands.map((part) => this.condition(part)).reduce((a, b) => compare("==", a, b)));
      case "and":
      case "or":
      case "implies":
        return scalar(this.junction(syntax));
    }
  }

  scalar(syntax: Syntax): Scalar {
    return scalarOf(this.value(syntax));
  }

  whole(syntax: Syntax): Scalar {
    return this.place.whole(this.value(syntax));
  }

  condition(syntax: Syntax): Term {
    const { guard, term } = this.scalar(syntax);
    return guarded(guard, term);
  }

  /** What `visit` gives for each way to meet the clauses. */
  under<Body>([clause, ...rest]: readonly Clause[], visit: (reader: Reader) => Piece<Body>[]): Piece<Body>[] {
    if (!clause) return visit(this);
    if (clause.kind === "if") {
      const condition = this.condition(clause.condition);
      return is(condition, 0) ? [] : this.place.under({ kind: "if", condition }, () => this.under(rest, visit));
    }
    const { pattern } = clause;
    const next = (item: Value): Piece<Body>[] => this.bound([[pattern, item]], (inner) => inner.under(rest, visit));
    return each(this.source(clause.source), this.place, next, "text" in pattern ? pattern.text : undefined);
  }

  private source(syntax: Syntax): Sequence {
    const source = sequenceOf(this.value(syntax));
    const length = this.definition?.isUnrolled && source.range ? (constantOf(source.last) ?? Infinity) + 1 : Infinity;
    if (length > MOST_UNROLLED) return source;
    return listOf(Array.from({ length }, (_, position) => source.at(number(position))));
  }

  /** An item of a table gets the name that the model gives it. One that depends on unknowns is used as it stands. */
  private bound<Body>(pairs: readonly [Pattern, Value][], visit: (reader: Reader) => Piece<Body>[]): Piece<Body>[] {
    if (pairs.length === 0) return visit(this);
    const [[pattern, value], ...rest] = pairs;
    if (!("text" in pattern)) {
      const parts = pattern.parts.map((part, position): [Pattern, Value] => [part, unpacked(value, position)]);
      return this.bound([...parts, ...rest], visit);
    }
    if (value.kind === "sequence" || value.term.kind !== "item" || !isFixed(value.term) || !is(value.guard, 1))
      return this.with(pattern.text, value).bound(rest, visit);
    const name = nameFor(pattern.text, value.term);
    const inner = this.with(pattern.text, { ...value, term: name });
    return this.place.under({ kind: "let", name, value: value.term }, () => inner.bound(rest, visit));
  }

  private comprehension({ body, clauses }: SyntaxOf<"comprehension">): Sequence {
    const walk = <Body>(visit: (item: Value) => Piece<Body>[]): Piece<Body>[] =>
      this.under(clauses, (inner) => visit(inner.value(body)));
    const [clause] = clauses;
    if (clauses.length > 1 || clause.kind === "if") return walked(walk, this.place);
    const source = this.source(clause.source);
    const { range } = source;
    if (source.items || source.each || (range && !is(range.guard, 1))) return walked(walk, this.place);
    // Over a range, it keeps the range's indices.
    const first = range?.first ?? number(0);
    const at = (index: Term): Value => {
      const item = source.at(sum([index, first, source.first], [1, -1, 1]));
      return new Reader(this.model, new Map([...this.locals, ...boundBy(clause.pattern, item)]), this.definition).value(
        body,
      );
    };
    const last = sum([first, source.last, source.first], [1, 1, -1]);
    return { kind: "sequence", first, last, at, walk, names: range?.names };
  }

  /** Rows of constants make one table. If they do not, each may still be a table of its own. */
  private list(syntax: SyntaxOf<"list">): Sequence {
    const written = ({ items }: SyntaxOf<"list">): Sequence =>
      listOf(items.map((item) => (item.kind === "list" ? written(item) : this.value(item))));
    const packed = (list: Sequence): Sequence => {
      const table = tabulated(list, "options", false);
      return table.items
        ? mapped(table, (item) => (item.kind === "sequence" && item.items ? packed(item) : item))
        : table;
    };
    const list = written(syntax);
    return progression(list) ?? packed(list);
  }

  /** A set is the flat array that it is written as, without its repeats. */
  private set({ contents }: SyntaxOf<"set">): Sequence {
    const leaves = leavesOf([this.value(contents)], this.place);
    if (leaves.some(({ body }) => !is(body.denominator, 1))) refuse("walk a set of fractions; write it as an array");
    const areDistinct = foldOf("distinct", leaves, ({ term }) => term);
    const areUnknowns = leaves.every(({ clauses, body }) => clauses.length === 0 && body.term.kind === "name");
    if (this.place.always(areDistinct) || (areUnknowns && leaves.every(({ body }) => !isFixed(body.term)))) {
      if (areUnknowns) return listOf([...new Map(leaves.map(({ body }) => [body.term, body])).values()]);
      return flatWalk([this.value(contents)], this.place, (item) => item);
    }
    const list = foldOf("list", leaves, ({ term }) => term);
    const values = list.kind === "fold" && isClosed(list) ? attempt(() => new Evaluator().items(list)) : undefined;
    if (!values) refuse("walk a set whose items may repeat; write it as an array");
    const { names } = leaves[0].body;
    return tabulated(
      listOf([...new Set(values)].map((value) => ({ ...scalar(number(value)), names }))),
      "options",
      false,
    );
  }

  private range({ min, max }: SyntaxOf<"range">): Sequence {
    const ends = [min, max].map((end) => (end ? this.value(end) : scalar(number(Number.MAX_SAFE_INTEGER))));
    const [first, last] = ends.map((end, position) => this.place.whole(settled(end, ends[1 - position].names)));
    return rangeOf(
      first.term,
      last.term,
      first.names === last.names ? first.names : undefined,
      and([first.guard, last.guard]),
    );
  }

  private call({ name, inputs, start }: SyntaxOf<"call">): Value {
    const own = !this.definition && this.model.ownFunction({ text: name, start });
    if (own)
      return this.callOwn(
        own,
        inputs.map((input) => this.value(input)),
      );
    if (name === "penalty") return this.model.penalty();
    if (this.definition && name === "isSure")
      return scalar(number(Number(this.place.always(this.condition(inputs[0])))));
    return this.apply(
      name,
      inputs.map((input) => this.value(input)),
    );
  }

  /** A whole number becomes a parameter of the program's function. Any other argument is written into its body. */
  private callOwn({ name, parameters, body }: StatementOf<"function">, inputs: readonly Value[]): Value {
    const pairs = parameters.flatMap((pattern, position) => boundBy(pattern, inputs[position]));
    const passed = pairs.flatMap(([text, value]) =>
      value.kind === "scalar" && !value.options && is(value.guard, 1) && is(value.denominator, 1)
        ? { ...value, text }
        : [],
    );
    const read = (terms: readonly Term[]): Value => {
      const renamed = passed.map((value, position): [string, Value] => [
        value.text,
        { ...value, term: terms[position] },
      ]);
      return new Reader(this.model, new Map([...pairs, ...renamed])).value(body);
    };
    return named(name.text, passed, read, this.place);
  }

  apply(name: string, inputs: readonly Value[]): Value {
    const define = (text: string, names: ReadonlyMap<string, Value>, isUnrolled: boolean): Value =>
      new Reader(this.model, names, { isUnrolled }).value(parseExpression(text));
    return apply(name, { inputs, place: this.place, define });
  }

  private conditional(syntax: SyntaxOf<"conditional">, from: number): Value {
    const branch = syntax.branches[from];
    if (!branch) return this.value(syntax.otherwise);
    const condition = this.condition(branch.condition);
    const chosen = (): Value => this.value(branch.value);
    const otherwise = (): Value => this.conditional(syntax, from + 1);
    if (condition.kind === "number") return condition.value ? chosen() : otherwise();
    const yes = this.place.within([{ kind: "if", condition }], chosen);
    const no = this.place.within([{ kind: "if", condition: not(condition) }], otherwise);
    if (yes.kind !== no.kind) refuse("choose between an array and a single value");
    const [one, other] = [settled(yes, no.names), settled(no, yes.names)];
    return selected(one, (part) => choose(condition, part(one), part(other)));
  }

  private product({ operands, operators }: Chain): Scalar {
    const { place } = this;
    return operators.reduce((left, { text }, position) => {
      const right = this.scalar(operands[position + 1]);
      if (text === "*") return multiply(left, right);
      if (text === "/") return ratio(left, right, place);
      return wholeDivision(text === "div" ? "div" : "%", left, right, place);
    }, this.scalar(operands[0]));
  }

  private comparisons({ operands, operators }: Chain): Term {
    const isSet = (position: number): boolean => /in$/.test(operators[position - 1]?.text ?? "");
    const values = operands.map((operand, position) => {
      const written = isSet(position) && operand.kind === "set" ? operand.contents : operand;
      const isShort = isSet(position) && written.kind === "list" && written.items.length <= MOST_ALTERNATIVES;
      return isShort ? listOf(written.items.map((item) => this.value(item))) : this.value(written);
    });
    const links = operators.map(({ text }, position) => {
      const [left, right] = [values[position], values[position + 1]];
      if (!isSet(position + 1)) return compareValues(text as Comparison, left, right, this.place);
      const set = sequenceOf(settled(right, left.names));
      const names = left.kind === "scalar" && left.options && (set.range?.names ?? set.at(set.first).names);
      return membership(scalarOf(settled(left, names || undefined)), set, text !== "in", this.place);
    });
    return and(links);
  }

  /** What is known before the search comes first, since it may say that the rest is not to be looked at. */
  private junction({ kind, operands }: Chain): Term {
    const fixed: Term[] = [];
    const open: Term[] = [];
    for (const [position, operand] of operands.entries()) {
      const around = fixed.slice(0, MOST_ALTERNATIVES).map((part) => (kind === "and" ? part : not(part)));
      const clauses = around.map((condition) => ({ kind: "if", condition }) as const);
      const read = this.place.within(clauses, () => this.condition(operand));
      const part = kind === "implies" && position < operands.length - 1 ? not(read) : read;
      if (is(part, Number(kind !== "and"))) return part;
      (isFixed(part) ? fixed : open).push(part);
    }
    return (kind === "and" ? and : or)([...fixed, ...open]);
  }
}
