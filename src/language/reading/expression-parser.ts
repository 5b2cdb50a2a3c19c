import { Fault } from "../fault.js";
import { checkNesting } from "../limits.js";
import { couldBeDivided, type Suspect } from "./floor-division.js";
import { isKeyword } from "./lexer.js";
import type { Branch, Chain, Clause, Pattern, Syntax, Word } from "./syntax.js";
import type { Tokens } from "./tokens.js";

export const COMPARISONS: readonly string[] = ["==", "!=", "<", "<=", ">", ">=", "in", "not"];
const OPERAND_STARTS: ReadonlySet<string> = new Set(
  "<number> <decimal> <string> <name> true false ( [ { - + !".split(" "),
);

/** Reads expressions by recursive descent, with one method for each level of binding, loosest first. */
export class ExpressionParser {
  private readonly tokens: Tokens;
  private readonly declared: ReadonlySet<string>;
  private depth = 0;
  private brackets = 0;
  /** The comments so far that may be divisions, and the names of `for` clauses, which those may use. */
  readonly suspects: Suspect[] = [];
  readonly loopNames: Set<string> = new Set();

  /** `declared` has the names of the statements before. */
  constructor(tokens: Tokens, declared: ReadonlySet<string>) {
    this.tokens = tokens;
    this.declared = declared;
  }

  expression(): Syntax {
    const branches: Branch[] = [];
    let last = this.iff();
    while (this.tokens.accept("?")) {
      branches.push({ condition: last, value: this.nested(this.expression) });
      this.tokens.expect(":", "the `:` of `condition ? a : b`");
      last = this.iff();
    }
    if (branches.length === 0) return last;
    return { kind: "conditional", start: branches[0].condition.start, branches, otherwise: last };
  }

  /** What stands in each of the pairs of square brackets that follow. */
  indices(): Syntax[] {
    const indices: Syntax[] = [];
    while (this.tokens.at("[")) indices.push(this.bracketed("]", this.index));
    checkNesting(indices.length, this.tokens.previousEnd);
    return indices;
  }

  private index(): Syntax {
    const advice = "a slice is written `a[2..4]` or `a[2..]`, and includes both ends";
    if (this.tokens.at(":") || this.tokens.at("..") || this.tokens.at("*"))
      throw this.tokens.unexpected("an index", advice);
    const index = this.expression();
    if (this.tokens.at(":")) throw this.tokens.unexpected("`]`", advice);
    if (!this.tokens.at(",")) return index;
    throw this.tokens.unexpected("`]`", "each index has its own brackets, as in `g[r][c]`");
  }

  private iff(): Syntax {
    return this.chain("iff", ["<->"], this.implies);
  }

  private implies(): Syntax {
    return this.chain("implies", ["->"], this.or);
  }

  private or(): Syntax {
    return this.chain("or", ["||"], this.and);
  }

  private and(): Syntax {
    return this.chain("and", ["&&"], this.not);
  }

  private not(): Syntax {
    const { start } = this.tokens.current;
    if (this.tokens.accept("not")) return { kind: "not", start, operand: this.nested(this.not) };
    return this.chain("comparison", COMPARISONS, this.range);
  }

  private range(): Syntax {
    const min = this.sum();
    if (!this.tokens.accept("..")) return min;
    const max = OPERAND_STARTS.has(this.tokens.current.kind) && !this.atPreference() ? this.sum() : undefined;
    const suspect = this.suspects.at(-1);
    if (suspect && suspect.comment === this.tokens.current.slashComment) suspect.endsRange = true;
    return { kind: "range", start: min.start, min, max };
  }

  /** Whether the next line begins a `prefer`, where it could also go on with a value of that name. */
  private atPreference(): boolean {
    return this.brackets === 0 && this.tokens.atStatementEnd() && !this.declared.has("prefer");
  }

  private sum(): Syntax {
    return this.chain("sum", ["+", "-"], this.product);
  }

  private product(): Syntax {
    return this.chain("product", ["*", "/", "div", "%"], this.unary);
  }

  private unary(): Syntax {
    const { start } = this.tokens.current;
    if (this.tokens.accept("-")) return { kind: "negate", start, operand: this.nested(this.unary) };
    if (this.tokens.accept("!")) return { kind: "not", start, operand: this.nested(this.unary) };
    if (this.tokens.accept("+")) return { kind: "sum", start, operands: [this.nested(this.unary)], operators: [] };
    const base = this.indexed();
    return this.tokens.accept("**") ? { kind: "power", start, base, exponent: this.nested(this.unary) } : base;
  }

  private indexed(): Syntax {
    const target = this.atom();
    const { start } = target;
    const result: Syntax = this.tokens.at("[") ? { kind: "index", start, target, indices: this.indices() } : target;
    const { kind, slashComment, start: nextStart } = this.tokens.current;
    if (slashComment && couldBeDivided(result)) this.suspects.push({ comment: slashComment, brackets: this.brackets });
    if (nextStart === this.tokens.previousEnd && (kind === "<name>" || kind === "(")) {
      const [input] = result.kind === "call" ? result.inputs : [];
      const isQuantifier = input?.kind === "comparison" && input.operators[0].text === "in";
      const advice = isQuantifier
        ? "write the item first, as in `sum(a[i] for i in 1..n)`"
        : "to multiply, write `*`, as in `2*x`";
      throw this.tokens.unexpected("an operator", advice);
    }
    return result;
  }

  private atom(): Syntax {
    const { kind, text, start } = this.tokens.current;
    switch (kind) {
      case "<number>":
      case "true":
      case "false":
        this.tokens.advance();
        return { kind: "literal", start, value: kind === "<number>" ? Number(text) : kind === "true" };
      case "<decimal>":
        this.tokens.advance();
        return { kind: "decimal", start, text };
      case "<string>":
        return { kind: "member", start, owner: undefined, member: this.tokens.advance() };
      case ".":
        throw this.tokens.unexpected("a value", "a decimal begins with a digit, as in `0.5`");
      case "<name>":
        this.tokens.advance();
        if (this.tokens.at(".")) return { kind: "member", start, owner: { text, start }, member: this.member() };
        return this.tokens.at("(") ? this.call(text, start) : { kind: "name", start, text };
      case "(":
        return this.bracketed(")", this.grouped);
      case "[":
        return this.collection("]");
      case "{":
        return { kind: "set", start, contents: this.collection("}") };
      case "..":
        throw this.tokens.unexpected("a value", "a range needs a lower end");
      case "not":
        throw this.tokens.unexpected("a value", "put `not` and its condition in brackets here");
      default:
        throw this.tokens.unexpected("a value");
    }
  }

  private grouped(): Syntax {
    const inner = this.expression();
    if (this.tokens.at(",")) throw this.tokens.unexpected("`)`", "an array is written `[1, 2]`, and a set `{1, 2}`");
    return inner;
  }

  /** What follows the dot in `Roof.none`. A member from data may be spelt like a keyword. */
  private member(): Word {
    const { kind, startsLine } = this.tokens.peek();
    const isWord = kind === "<name>" || kind === "<string>" || isKeyword(this.tokens.peek());
    if (!isWord || startsLine) throw this.tokens.unexpected("an operator");
    this.tokens.advance();
    return this.tokens.advance();
  }

  private call(name: string, start: number): Syntax {
    const contents = this.collection(")");
    return { kind: "call", start, name, inputs: contents.kind === "list" ? contents.items : [contents] };
  }

  /** A list, perhaps with a comma after its last item, or a comprehension. */
  private collection(closing: string): Syntax {
    const { start } = this.tokens.current;
    return this.bracketed(closing, (): Syntax => {
      const items: Syntax[] = [];
      while (!this.tokens.at(closing)) {
        const item = this.expression();
        if (items.length === 0 && this.tokens.at("for")) {
          return { kind: "comprehension", start, body: item, clauses: this.clauses() };
        }
        items.push(item);
        if (this.tokens.at(":") && closing !== ")")
          throw this.tokens.unexpected(
            `\`,\` or \`${closing}\``,
            "list the values alone, in the order of their indices, as in `[4, 2.5]`",
          );
        if (!this.tokens.at(closing)) this.tokens.expect(",", `\`,\` or \`${closing}\``);
      }
      return { kind: "list", start, items };
    });
  }

  clauses(): Clause[] {
    const clauses: Clause[] = [];
    for (;;) {
      if (this.tokens.accept("if")) clauses.push({ kind: "if", condition: this.expression() });
      else if (this.tokens.accept("for")) {
        const pattern = this.pattern();
        this.refuseComma("unpack with `for [a, b] in pairs`, or give each name its own `for`");
        this.tokens.expect("in");
        clauses.push({ kind: "for", pattern, source: this.expression() });
      } else break;
    }
    this.refuseComma("repeat `for` with no comma, and put a comprehension among other arguments in `[ ]`");
    return clauses;
  }

  /** The names in the round brackets of `let f(a, b) = …`. */
  parameters(): Pattern[] {
    return this.bracketed(")", () => {
      const parameters = this.tokens.at(")") ? [] : this.tokens.separated(() => this.pattern());
      if (this.tokens.at(")")) return parameters;
      throw this.tokens.unexpected("`,` or `)`", "a parameter is only a name, as in `let load(p) = …`");
    });
  }

  private refuseComma(advice: string): void {
    if (this.tokens.at(",")) throw new Fault(this.tokens.current.start, `a comma cannot stand here; ${advice}`);
  }

  private pattern(): Pattern {
    const { start } = this.tokens.current;
    if (this.tokens.at("[")) {
      return { start, parts: this.bracketed("]", () => this.tokens.separated(() => this.pattern())) };
    }
    const name = this.tokens.name();
    this.loopNames.add(name.text);
    return name;
  }

  private chain(kind: Chain["kind"], symbols: readonly string[], readOperand: (this: this) => Syntax): Syntax {
    const first = readOperand.call(this);
    if (!symbols.includes(this.tokens.current.kind)) return first;
    const operands = [first];
    const operators: Word[] = [];
    while (symbols.includes(this.tokens.current.kind)) {
      const isAttached = this.tokens.current.start === this.tokens.previousEnd;
      const { kind: symbol, text, start } = this.tokens.advance();
      if (text === "%" && isAttached && !OPERAND_STARTS.has(this.tokens.current.kind))
        throw new Fault(start, "`%` gives a remainder; a percentage is written as a decimal, as in `0.15`");
      if (symbol === "not") this.tokens.expect("in", "the `in` of `not in`");
      operators.push({ text: symbol === "not" ? "not in" : symbol, start });
      operands.push(readOperand.call(this));
    }
    return { kind, start: first.start, operands, operators };
  }

  /** What `read` reads between the current token, an opening bracket, and `closing`. */
  private bracketed<Result>(closing: string, read: (this: this) => Result): Result {
    this.tokens.advance();
    this.brackets++;
    const result = this.nested(read);
    this.brackets--;
    this.tokens.expect(closing);
    return result;
  }

  private nested<Result>(read: (this: this) => Result): Result {
    checkNesting(++this.depth, this.tokens.previousEnd - 1);
    const result = read.call(this);
    this.depth--;
    return result;
  }
}
