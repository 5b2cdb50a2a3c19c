// A model as a puzzle: from its text if it has one, and otherwise from its expressions.
import { type Origin, originOf } from "../../language/origin.js";
import { parseStatements } from "../../language/reading/statement-parser.js";
import type { Statement, StatementOf, Syntax, Word } from "../../language/reading/syntax.js";
import { shownBy } from "../../model/compile.js";
import type { Expression } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import type { Shown } from "../../model/shown.js";
import type { Output, Puzzle } from "../puzzle.js";
import { not, plus, ZERO } from "../terms/build.js";
import { type Ends, type Piece, refuse, type Span } from "../terms/term.js";
import { isFixed } from "../terms/walk.js";
import { multiply, total } from "./arithmetic.js";
import { Constants } from "./constants.js";
import { Declarations } from "./declarations.js";
import { Reader, type Surroundings } from "./expressions.js";
import { LibraryReader } from "./from-library.js";
import { named } from "./lets.js";
import { only } from "./sequences.js";
import { type Names, Place, type Scalar, scalar, type Value } from "./values.js";

const LONGEST_LABEL = 70;

function excerpt(text: string): string {
  const letters = Array.from(text.replace(/(?:\/\*[\s\S]*?\*\/|(?:#|\/\/).*|\s)+/g, " ").trim());
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : letters.join("");
}

class TextReader implements Surroundings {
  private readonly reader: Reader;
  private readonly constants: Constants;
  private readonly text: string;
  private readonly statements: readonly Statement[];
  private readonly values: Map<string, Value> = new Map();
  /** A `let` is read when it is first used. */
  private readonly lets: Map<string, StatementOf<"let">> = new Map();
  private readonly functions: Map<string, StatementOf<"function">> = new Map();
  private total: Value | undefined;

  constructor(
    private readonly model: Model,
    { text, scope }: Origin,
    private readonly declarations: Declarations,
    readonly place: Place,
  ) {
    this.reader = new Reader(this);
    this.constants = new Constants(scope);
    this.text = text;
    this.statements = parseStatements(text);
  }

  get words(): string[] {
    return [...new Set([...this.values.keys(), ...this.lets.keys(), ...this.functions.keys()])];
  }

  declared(name: Word): Value {
    const { text } = name;
    const statement = this.lets.get(text);
    if (statement && !this.values.has(text)) {
      const read = (): Value => this.reader.value(statement.value);
      this.values.set(
        text,
        this.place.apart(() => named(text, [], read, this.place)),
      );
    }
    return this.values.get(text) ?? this.member(undefined, name);
  }

  member(owner: Word | undefined, member: Word): Value {
    return this.constants.member(owner, member);
  }

  ownFunction({ text, start }: Word): StatementOf<"function"> | undefined {
    const statement = this.functions.get(text);
    return statement && statement.start < start ? statement : undefined;
  }

  penalty(): Value {
    const prices = (statement: Statement): Piece<Scalar>[] => {
      if (statement.kind !== "prefer") return [];
      const [pieces, isDefined] = this.place.walking(() =>
        this.reader.under(statement.clauses, (reader) => {
          const isBroken = scalar(not(reader.condition(statement.condition)));
          return only(statement.weight ? multiply(reader.scalar(statement.weight), isBroken) : isBroken);
        }),
      );
      this.declarations.require("the penalty has a value", isDefined);
      return pieces;
    };
    this.total ??= this.place.apart(() =>
      named("penalty", [], () => total(this.statements.flatMap(prices)), this.place),
    );
    return this.total;
  }

  readModel(): void {
    const { declarations, reader, model } = this;
    for (const statement of this.statements) this.declare(statement);
    if (model.ranking()[0]?.expression === model.totalPenalty && model.objective?.expression !== model.totalPenalty)
      declarations.aim("minimize", this.penalty());
    for (const statement of this.statements) {
      if (statement.kind === "require") this.require(statement);
      if (statement.kind === "minimize" || statement.kind === "maximize")
        declarations.aim(statement.kind, reader.value(statement.value));
    }
  }

  output(): Output {
    const entries = Object.entries(shownBy(this.model, undefined)).map(
      ([text, shown]) => [text, this.declarations.show(text, this.declared({ text, start: 0 }), shown)] as const,
    );
    return { kind: "object", entries };
  }

  /** Without a name, each part of an `and` is called by its own text. A constant part may rule the others out, and stays with them. */
  private require({ name, text, condition, start }: StatementOf<"require">): void {
    const { declarations, reader } = this;
    const parts =
      name === undefined && condition.kind === "and" ? condition.operands.map((part) => reader.condition(part)) : [];
    const offset = this.text.indexOf(text, start);
    if (condition.kind !== "and" || parts.length === 0 || parts.some(isFixed) || offset < 0 || text.startsWith("(")) {
      declarations.require(name ?? excerpt(text), reader.condition(condition));
      return;
    }
    const ends = [...condition.operators.map((operator) => operator.start), offset + text.length];
    for (const [position, part] of parts.entries()) {
      const own = this.text.slice(ends[position - 1] ?? offset, ends[position]);
      declarations.require(excerpt(position > 0 ? own.replace(/^(and|&&)/, "") : own), part);
    }
  }

  private declare(statement: Statement): void {
    const { values, constants } = this;
    if (statement.kind === "let") this.lets.set(statement.name.text, statement);
    if (statement.kind === "function") this.functions.set(statement.name.text, statement);
    if (statement.kind === "enum") values.set(statement.name.text, constants.declare(statement.name));
    if (statement.kind === "param")
      values.set(statement.name.text, constants.declare(statement.name, this.dimensions(statement.dimensions)));
    if (statement.kind !== "var") return;
    const written =
      statement.values !== "bool" && statement.values.kind !== "set" && this.reader.value(statement.values);
    const range = written && written.kind === "sequence" ? written.range : undefined;
    for (const { name, dimensions } of statement.declarators) {
      const shape = this.dimensions(dimensions);
      const enums = shape.map(({ names }) => names);
      values.set(name.text, this.declarations.declare(name.text, shape, enums, range));
    }
  }

  private dimensions(dimensions: readonly Syntax[]): (Ends & { readonly names?: Names | undefined })[] {
    return dimensions.map((dimension) => {
      const value = this.reader.value(dimension);
      if (value.kind === "scalar") return { first: ZERO, last: plus(this.place.whole(value).term, -1) };
      return value.range ?? refuse("index an array by this");
    });
  }
}

function noText(): never {
  throw new Error("a definition uses only its own names");
}

/** `spanOf` gives the values of an unknown that the program is to try. */
export function readPuzzle(model: Model, show: Shown | undefined, spanOf: (unknown: Expression) => Span): Puzzle {
  const place = new Place();
  const declarations = new Declarations(model, place, spanOf);
  const origin = originOf(model);
  if (origin?.mayReachFault)
    refuse(
      "follow unknowns to a constant that has no value, such as an item past an array's end; keep the range within it",
    );
  const text = origin && new TextReader(model, origin, declarations, place);
  const reader = new Reader({ place, declared: noText, member: noText, penalty: noText, ownFunction: noText });
  const library = new LibraryReader(model, declarations, reader);
  (text ?? library).readModel();
  const output = text && !show ? text.output() : library.output(shownBy(model, show));
  const { unknowns, tests, goals } = declarations;
  return {
    title: origin?.text.match(/^\s*(?:#|\/\/)(.{1,200})$/my)?.[1].trim(),
    words: text?.words ?? [...model.named.keys()],
    unknowns,
    tests,
    goals,
    output,
  };
}
