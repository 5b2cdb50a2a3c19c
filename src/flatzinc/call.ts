import type { Domain } from "../model/domain.js";
import { rowsOf } from "../model/signature.js";
import { type Draft, type DraftId, NO_TERM } from "./draft.js";
import type { Scanner } from "./scanner.js";
import type { Value, ValueReader } from "./values.js";

/** The constraint that was read last. Each accessor takes a position from 0, and checks that argument's type. */
export class Call {
  name = "";
  count = 0;
  /** The variable that its `defines_var` annotation names, or `NO_TERM`. */
  defined: DraftId = NO_TERM;
  private start = 0;
  private readonly values: Value[] = [];
  private readonly starts: number[] = [];
  private readonly tables: Map<Value, number[][]> = new Map();
  private readonly scanner: Scanner;
  private readonly reader: ValueReader;
  private readonly draft: Draft;

  constructor(scanner: Scanner, reader: ValueReader, draft: Draft) {
    this.scanner = scanner;
    this.reader = reader;
    this.draft = draft;
  }

  read(): void {
    const { scanner, reader } = this;
    this.start = scanner.start;
    this.name = scanner.takeWord("the name of a constraint");
    scanner.expect("(");
    for (this.count = 0; scanner.hasItem(")", this.count); this.count++) {
      this.starts[this.count] = scanner.start;
      this.values[this.count] = reader.read();
    }
    this.defined = NO_TERM;
    while (scanner.accept("::")) {
      if (scanner.takeWord("an annotation") === "defines_var" && scanner.accept("(")) {
        const defined = reader.read();
        if (typeof defined === "number") this.defined = defined;
        scanner.expect(")");
      } else scanner.skipParentheses();
    }
  }

  fail(message: string): never {
    return this.scanner.fail(message, this.start);
  }

  refuse(position: number, wanted: string): never {
    return this.scanner.fail(`argument ${position + 1} of ${this.name} must be ${wanted}`, this.starts[position]);
  }

  integer(position: number): DraftId {
    const value = this.values[position];
    return typeof value === "number" ? value : this.refuse(position, "an integer");
  }

  boolean(position: number): DraftId {
    const value = this.values[position];
    return typeof value === "number" && this.draft.isBoolean(value) ? value : this.refuse(position, "a Boolean");
  }

  constant(position: number): number {
    return this.draft.constantOf(this.integer(position)) ?? this.refuse(position, "a constant");
  }

  set(position: number): Domain {
    const value = this.values[position];
    return typeof value === "object" && "set" in value ? value.set : this.refuse(position, "a constant set");
  }

  /** A new array, of `length` items if that is given. */
  integers(position: number, length?: number): DraftId[] {
    const value = this.values[position];
    if (!Array.isArray(value) || !value.every((item) => typeof item === "number"))
      return this.refuse(position, "an array of integers or Booleans");
    if (length !== undefined && value.length !== length) this.refuse(position, `an array of length ${length}`);
    return value.slice();
  }

  booleans(position: number): DraftId[] {
    const items = this.integers(position);
    return items.every((item) => this.draft.isBoolean(item)) ? items : this.refuse(position, "an array of Booleans");
  }

  filledArray(position: number): DraftId[] {
    const items = this.integers(position);
    return items.length > 0 ? items : this.refuse(position, "an array that is not empty");
  }

  constants(position: number): number[] {
    return this.integers(position).map(
      (item) => this.draft.constantOf(item) ?? this.refuse(position, "an array of constants"),
    );
  }

  /** Rows that come one after another in a flat array. Tables that name the same array share them. */
  rows(position: number, width: number): readonly (readonly number[])[] {
    const known = this.tables.get(this.values[position]);
    if (known?.[0]?.length === width) return known;
    const cells = this.constants(position);
    if (cells.length % width !== 0) this.refuse(position, `whole rows of ${width} values`);
    const rows = rowsOf(cells, width);
    this.tables.set(this.values[position], rows);
    return rows;
  }
}

/** A builtin: how many arguments it computes its value from, and how to add that value to a draft. */
export type Builtin = readonly [arity: number, build: (call: Call, draft: Draft) => DraftId];
