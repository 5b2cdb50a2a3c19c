import { Fault } from "../fault.js";
import { isKeyword, Lexer, STATEMENT_KEYWORDS, type Token } from "./lexer.js";
import type { Word } from "./syntax.js";

/** What people write by habit from other notations, and what to write here. */
const COUNTERPARTS: ReadonlyMap<string, string> = new Map([
  ["=", "to compare, write `==`"],
  ["===", "write `==`"],
  ["!==", "write `!=`"],
  ["<>", "write `!=`"],
  ["=<", "write `<=`"],
  ["=>", "write `->` for implication, or `>=` to compare"],
  ["<=>", "write `<->`"],
  ["^", "for a power, write `**`"],
  ["²", "for a square, write `**2`"],
  ["³", "for a cube, write `**3`"],
  ["&", "write `&&`"],
  ["/\\", "write `&&`"],
  ["|", "write `||` for or, and `abs(x)` for an absolute value"],
  ["\\/", "write `||`"],
  ["~", "write `!` for not, and `1..9` for a range"],
  ["...", "a range has two dots, as in `1..9`"],
  ["…", "a range has two dots, as in `1..9`"],
  [".", "a range has two dots, a decimal has digits on both sides of one, and a function is called as in `length(a)`"],
  ...[..."$€£¥"].map((sign) => [sign, "write a number without its unit"] as const),
  ["if", "to choose between values, write `condition ? a : b`; for a rule, `a -> b`; a filter follows its `for`"],
  ["for", "a `for` follows what it repeats, as in `require x[i] > 0 for i in 1..n` or `sum(x[i] for i in 1..n)`"],
  ["step", "to take steps, write a comprehension, as in `[2*i for i in 0..5]`"],
  ["is", "to compare, write `==`"],
  ["implies", "write `->`"],
  ["where", "to filter, write `if`"],
  ["xor", "for exactly one of two conditions, write `!=`"],
]);

/** The parser's view of a text: the current token, and the errors for finding the wrong one. */
export class Tokens {
  private readonly lexer: Lexer;
  current: Token;
  private ahead: Token | undefined;
  /** Where the token before the current one ends. */
  previousEnd = 0;

  constructor(text: string) {
    this.lexer = new Lexer(text);
    this.current = this.lexer.next();
  }

  /** The plain text from `start` to the end of the token before the current one. */
  textSince(start: number): string {
    return this.lexer.text.slice(start, this.previousEnd);
  }

  at(kind: string): boolean {
    return this.current.kind === kind;
  }

  atStatementEnd(): boolean {
    const { kind, startsLine } = this.current;
    return (
      kind === ";" || kind === "<end>" || (startsLine && (STATEMENT_KEYWORDS.includes(kind) || this.atWord("prefer")))
    );
  }

  /** For the words that have a meaning in some places, and are names in all others. */
  atWord(word: string): boolean {
    return this.at("<name>") && this.current.text === word;
  }

  /** The token after the current one. */
  peek(): Token {
    this.ahead ??= this.lexer.next();
    return this.ahead;
  }

  advance(): Token {
    const token = this.current;
    this.previousEnd = token.end;
    this.current = this.peek();
    this.ahead = undefined;
    return token;
  }

  accept(kind: string): boolean {
    if (!this.at(kind)) return false;
    this.advance();
    return true;
  }

  expect(kind: string, wanted = `\`${kind}\``): Token {
    if (this.at(kind)) return this.advance();
    throw this.unexpected(wanted);
  }

  name(): Word {
    if (isKeyword(this.current) && !this.atStatementEnd()) {
      throw new Fault(this.current.start, `\`${this.current.text}\` is a keyword, so it cannot be a name`);
    }
    return this.expect("<name>", "a name");
  }

  /** One or more of what `read` reads, between commas. */
  separated<Item>(read: () => Item): Item[] {
    const items = [read()];
    while (this.accept(",")) items.push(read());
    return items;
  }

  unexpected(wanted: string, advice: string | undefined = COUNTERPARTS.get(this.current.text)): Fault {
    const { kind, start } = this.current;
    // What is missing belongs after the statement's last token, not on some later line.
    const offset = this.atStatementEnd() && kind !== ";" ? this.previousEnd : start;
    return new Fault(offset, `expected ${wanted}, but found ${this.describe()}${advice ? `; ${advice}` : ""}`);
  }

  private describe(): string {
    const { kind, text } = this.current;
    if (kind === "<end>") return "the end of the text";
    if (this.atStatementEnd()) return "the end of the statement";
    if (kind === "<string>") return "quoted text";
    if (kind === "<name>" || /^[!-~]+$/.test(text)) return `\`${text.slice(0, 60)}\``;
    return `\`${text}\` (U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`;
  }
}
