import { BOOLEAN, type Domain, highest, lowest, sizeOf } from "../model/domain.js";
import type { Draft, DraftId } from "./draft.js";
import { NO_FLOATS, type Scanner } from "./scanner.js";
import type { Item, Value, ValueReader } from "./values.js";

/** The first and last index of one dimension. */
type IndexRange = readonly [first: number, last: number];

export function itemCountOf(dimensions: readonly IndexRange[]): number {
  return dimensions.reduce((product, [first, last]) => product * (last - first + 1), 1);
}

/** A variable or array that solutions print. */
export interface Printed {
  readonly name: string;
  readonly isBoolean: boolean;
  /** None for a single variable. */
  readonly dimensions: readonly IndexRange[];
  readonly terms: readonly DraftId[];
}

interface ItemType {
  readonly kind: "bool" | "int" | "set";
  readonly isVariable: boolean;
  readonly domain: Domain;
}

const ALL_INTEGERS: Domain = [-Infinity, Infinity];
/** An array without a value costs memory that the size of the file does not bound. */
const MOST_UNLISTED_VARIABLES = 1_000_000;

/** Reads the declarations of parameters and variables. */
export class Declarations {
  readonly printed: Printed[] = [];
  private readonly scanner: Scanner;
  private readonly reader: ValueReader;
  private readonly draft: Draft;
  private unlistedVariables = 0;

  constructor(scanner: Scanner, reader: ValueReader, draft: Draft) {
    this.scanner = scanner;
    this.reader = reader;
    this.draft = draft;
  }

  read(): void {
    const { scanner, reader } = this;
    const length = scanner.acceptWord("array") ? this.readLength() : undefined;
    const type = this.readType(length);
    scanner.expect(":");
    const { value: word, start } = scanner;
    const name = scanner.takeWord("a name");
    if (reader.isDeclared(word)) scanner.fail(`${name} is already declared`, start);
    if (name === "true" || name === "false") scanner.fail(`${name} cannot be a name`, start);
    const dimensions = this.readOutputAnnotation();
    if (!type.isVariable && !scanner.is("=")) scanner.expected(`"=" and the value of ${name}`);
    const value = scanner.accept("=") ? this.readValue(type, length) : this.newVariables(name, type, length);
    reader.declare(word, value);
    if (!dimensions) return;
    const size = itemCountOf(dimensions);
    if (
      (type.kind === "set" && length !== 0) ||
      size !== (length ?? 1) ||
      dimensions.length > 0 !== Array.isArray(value)
    )
      scanner.fail(`the output annotation of ${name} does not fit its type`, start);
    this.printed.push({ name, isBoolean: type.kind === "bool", dimensions, terms: [value].flat() as DraftId[] });
  }

  private readLength(): number {
    const { scanner } = this;
    scanner.expect("[");
    const { start } = scanner;
    const indices = this.reader.readSet();
    if (indices.length > 2 || (indices[0] ?? 1) !== 1) scanner.fail("an array's indices must be 1..n", start);
    scanner.expect("]");
    scanner.expectWord("of");
    return sizeOf(indices);
  }

  /** An array without items may have any type: MiniZinc 2.6 leaves those of sets and floats as they were declared. */
  private readType(length: number | undefined): ItemType {
    const { scanner } = this;
    const isVariable = scanner.acceptWord("var");
    if (scanner.acceptWord("bool")) return { kind: "bool", isVariable, domain: BOOLEAN };
    if (scanner.acceptWord("int") || (length === 0 && scanner.acceptWord("float")))
      return { kind: "int", isVariable, domain: ALL_INTEGERS };
    if (scanner.word === "float" || scanner.is("float")) scanner.fail(NO_FLOATS);
    if (scanner.word === "set") {
      if (isVariable && length !== 0)
        scanner.fail("set variables must become Booleans first; compile the model with minizinc --solver unriddle");
      scanner.advance();
      scanner.expectWord("of");
      if (!scanner.acceptWord("int")) this.reader.readSet();
      return { kind: "set", isVariable, domain: ALL_INTEGERS };
    }
    if (!scanner.is("integer") && !scanner.is("{"))
      scanner.expected(length === undefined && !isVariable ? 'a declaration, "constraint" or "solve"' : "a type");
    return { kind: "int", isVariable, domain: this.reader.readSet() };
  }

  /** Passes the annotations. Gives the dimensions to print with, if one of them asks for output. */
  private readOutputAnnotation(): IndexRange[] | undefined {
    const { scanner } = this;
    let dimensions: IndexRange[] | undefined;
    while (scanner.accept("::")) {
      const name = scanner.takeWord("an annotation");
      if (name === "output_var" || name === "output_array") dimensions = [];
      if (dimensions && name === "output_array") {
        scanner.expect("(");
        scanner.expect("[");
        while (scanner.hasItem("]", dimensions.length)) {
          const indices = this.reader.readSet();
          dimensions.push(indices.length === 0 ? [1, 0] : [lowest(indices), highest(indices)]);
        }
        scanner.expect(")");
      } else scanner.skipParentheses();
    }
    return dimensions;
  }

  private readValue(type: ItemType, length: number | undefined): Value {
    const { scanner } = this;
    const { start } = scanner;
    const value = this.reader.read();
    if ((Array.isArray(value) ? value.length : undefined) !== length)
      scanner.fail(length === undefined ? "expected a single value" : `expected an array of length ${length}`, start);
    for (const item of Array.isArray(value) ? value : [value]) {
      if (!this.fits(item, type))
        scanner.fail(`this does not have the declared type, ${type.isVariable ? "var " : ""}${type.kind}`, start);
      if (typeof item === "number" && type.kind === "int" && type.domain !== ALL_INTEGERS)
        this.draft.restrict(item, type.domain);
    }
    return value;
  }

  private fits(item: Item, { kind, isVariable }: ItemType): boolean {
    if (typeof item !== "number") return kind === "set";
    const { draft } = this;
    return kind === (draft.isBoolean(item) ? "bool" : "int") && (isVariable || draft.constantOf(item) !== undefined);
  }

  private newVariables(name: string, { kind, domain }: ItemType, length: number | undefined): Value {
    if (length === undefined) return this.draft.declare(name, domain, kind === "bool");
    this.unlistedVariables += length;
    if (this.unlistedVariables > MOST_UNLISTED_VARIABLES)
      this.scanner.fail("arrays that do not list their items may hold 1,000,000 variables in all");
    return Array.from({ length }, (_, index) => this.draft.declare(`${name}[${index + 1}]`, domain, kind === "bool"));
  }
}
