import { type Domain, domainOf, interval } from "../model/domain.js";
import type { Draft, DraftId } from "./draft.js";
import { NO_FLOATS, type Scanner } from "./scanner.js";

const MOST_ITEMS = 20_000_000;

interface SetValue {
  readonly set: Domain;
}

export type Item = DraftId | SetValue;

/** What a FlatZinc expression stands for. A named array is shared by all who name it. */
export type Value = Item | Item[];

/** Reads expressions, and holds the names that they may use. */
export class ValueReader {
  private readonly scanner: Scanner;
  private readonly draft: Draft;
  /** By word number, without gaps. */
  private readonly meanings: (Value | undefined)[] = [];

  constructor(scanner: Scanner, draft: Draft) {
    this.scanner = scanner;
    this.draft = draft;
  }

  isDeclared(word: number): boolean {
    return word < this.meanings.length && this.meanings[word] !== undefined;
  }

  declare(word: number, value: Value): void {
    while (this.meanings.length < word) this.meanings.push(undefined);
    this.meanings[word] = value;
  }

  read(): Value {
    const { scanner } = this;
    if (!scanner.accept("[")) return this.readUnbracketed();
    const items: Item[] = [];
    while (scanner.hasItem("]", items.length)) {
      const { start } = scanner;
      if (items.length === MOST_ITEMS) scanner.fail("this array is too long: the limit is 20,000,000 items");
      const item = this.readUnbracketed();
      items.push(Array.isArray(item) ? scanner.fail("an array cannot hold an array", start) : item);
    }
    return items;
  }

  /** A range, or values in braces. */
  readSet(): Domain {
    const { scanner } = this;
    if (scanner.accept("{")) {
      const members: number[] = [];
      while (scanner.hasItem("}", members.length)) {
        if (members.push(scanner.takeInteger()) > MOST_ITEMS)
          scanner.fail("this set is too long: the limit is 20,000,000 items");
      }
      return domainOf(members);
    }
    const min = scanner.takeInteger();
    scanner.expect("..");
    return interval(min, scanner.takeInteger());
  }

  private readUnbracketed(): Value {
    const { scanner } = this;
    switch (scanner.kind) {
      case "word":
        return this.readNamed();
      case "integer": {
        const value = scanner.takeInteger();
        return scanner.accept("..") ? { set: interval(value, scanner.takeInteger()) } : this.draft.constant(value);
      }
      case "{":
        return { set: this.readSet() };
      case "float":
        return scanner.fail(NO_FLOATS);
      default:
        return scanner.expected("a value or a name");
    }
  }

  private readNamed(): Value {
    const { scanner } = this;
    const { word, start } = scanner;
    const meaning = this.isDeclared(scanner.value) ? (this.meanings[scanner.value] as Value) : this.truthValue(word);
    scanner.advance();
    if (!Array.isArray(meaning) || !scanner.accept("[")) return meaning;
    const index = scanner.takeInteger();
    scanner.expect("]");
    return meaning[index - 1] ?? scanner.fail(`${word} has the indices 1..${meaning.length}, and not ${index}`, start);
  }

  private truthValue(word: string): DraftId {
    return word === "true" || word === "false" ? this.draft[word] : this.scanner.fail(`${word} is not declared`);
  }
}
