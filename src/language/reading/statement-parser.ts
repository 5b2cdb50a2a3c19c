import { Fault } from "../fault.js";
import { suggestion } from "../suggest.js";
import { COMPARISONS, ExpressionParser } from "./expression-parser.js";
import { type Known, refuseFloorDivision, type Warn } from "./floor-division.js";
import { isKeyword, STATEMENT_KEYWORDS } from "./lexer.js";
import type { Declarator, MemberWord, Statement, Syntax, Word } from "./syntax.js";
import { Tokens } from "./tokens.js";

/** `prefer` is no keyword: it begins a statement, and may be a name everywhere else. */
const STATEMENT_WORDS: readonly string[] = [...STATEMENT_KEYWORDS, "prefer"];
const STATEMENT_LIST = STATEMENT_WORDS.map((keyword) => `\`${keyword}\``).join(", ");

export function parseStatements(text: string, warn?: Warn): Statement[] {
  const tokens = new Tokens(text);
  const declared = new Set<string>();
  const known: Known = { names: declared, functions: new Set(), warn };
  const statements: Statement[] = [];
  while (!tokens.at("<end>")) {
    if (tokens.accept(";")) continue;
    const statement = withExpressions(tokens, known, (expressions) => {
      const read = tokens.atWord("prefer")
        ? readPreference(tokens, expressions, declared)
        : readStatement(tokens, expressions, known.functions);
      if (!tokens.atStatementEnd()) throw unfinished(tokens);
      return read;
    });
    for (const name of namesDeclaredBy(statement)) declared.add(name.text);
    if (statement.kind === "function") known.functions.add(statement.name.text);
    statements.push(statement);
  }
  return statements;
}

/** A text that is one expression. */
export function parseExpression(text: string): Syntax {
  const tokens = new Tokens(text);
  return withExpressions(tokens, { names: new Set(), functions: new Set(), warn: undefined }, (expressions) => {
    const expression = expressions.expression();
    if (tokens.at(","))
      throw tokens.unexpected("the end of the value", "an array is written `[1, 2, 3]`, and a decimal `2.5`");
    tokens.expect("<end>", "the end of the value");
    return expression;
  });
}

/** A text that lists members as an `enum` does, though the brackets may be square or left out. */
export function parseMembers(text: string): string[] {
  const tokens = new Tokens(`{${text.trim().replace(/^[[{](.*)[\]}]$/s, "$1")}}`);
  const members = readMembers(tokens);
  tokens.expect("<end>", "the end of the members");
  return members.map((member) => member.text);
}

export function namesDeclaredBy(statement: Statement): readonly Word[] {
  if (statement.kind === "var") return statement.declarators.map(({ name }) => name);
  if (statement.kind === "enum")
    return [statement.name, ...(statement.members ?? []).filter(({ isQuoted }) => !isQuoted)];
  return statement.kind === "param" || statement.kind === "let" ? [statement.name] : [];
}

function withExpressions<Result>(
  tokens: Tokens,
  known: Known,
  read: (expressions: ExpressionParser) => Result,
): Result {
  const expressions = new ExpressionParser(tokens, known.names);
  try {
    return read(expressions);
  } finally {
    // This fault replaces any other: a division taken for a comment often swallows a closing bracket.
    refuseFloorDivision(expressions.suspects, expressions.loopNames, known);
  }
}

function readStatement(tokens: Tokens, expressions: ExpressionParser, functions: ReadonlySet<string>): Statement {
  if (!STATEMENT_KEYWORDS.includes(tokens.current.kind)) throw notAStatement(tokens);
  const { kind, start } = tokens.advance();
  const declarator = (): Declarator => ({ name: tokens.name(), dimensions: expressions.indices() });
  switch (kind) {
    case "param":
      return { kind: "param", start, ...declarator(), value: readDefault(tokens, expressions) };
    case "enum":
      return {
        kind: "enum",
        start,
        name: tokens.name(),
        members: tokens.atStatementEnd() ? undefined : readMembers(tokens),
      };
    case "var": {
      const declarators = tokens.separated(declarator);
      if (!tokens.accept("in")) throw tokens.unexpected("`in`", "give the possible values, as in `var x in 1..9`");
      return { kind: "var", start, declarators, values: tokens.accept("bool") ? "bool" : expressions.expression() };
    }
    case "let": {
      const name = tokens.name();
      const parameters = tokens.at("(") ? expressions.parameters() : undefined;
      if (tokens.at("["))
        throw tokens.unexpected("`=`", "write `let f(i) = …` for a function, or `let a = [… for i in 1..n]`");
      tokens.expect("=");
      const value = expressions.expression();
      return parameters
        ? { kind: "function", start, name, parameters, body: value }
        : { kind: "let", start, name, value };
    }
    case "require": {
      const name = readTitle(tokens);
      if (name !== undefined) tokens.expect(":", "`:` after the requirement's name");
      const conditionStart = tokens.current.start;
      const condition = readRequired(tokens, expressions, functions);
      return { kind: "require", start, name, condition, text: tokens.textSince(conditionStart) };
    }
    case "show":
      return { kind: "show", start, names: readShown(tokens) };
    default:
      return { kind: kind === "minimize" ? "minimize" : "maximize", start, value: expressions.expression() };
  }
}

/** `require … for …` is short for `require all(… for …)`. */
function readRequired(tokens: Tokens, expressions: ExpressionParser, functions: ReadonlySet<string>): Syntax {
  const body = expressions.expression();
  refuseComma(tokens);
  if (tokens.at(":")) throw tokens.unexpected("an operator", 'a name is quoted, as in `require "name": …`');
  if (!tokens.at("for")) return body;
  if (functions.has("all"))
    throw new Fault(tokens.current.start, "this `for` needs the built-in `all`, which the model's own function hides");
  const { start } = body;
  const instances: Syntax = { kind: "comprehension", start, body, clauses: expressions.clauses() };
  return { kind: "call", start, name: "all", inputs: [instances] };
}

function refuseComma(tokens: Tokens): void {
  if (!tokens.at(",")) return;
  const advice = "join conditions with `&&`, and list values as in `x in {1, 2}`";
  throw tokens.unexpected("the end of the statement", adviceOnComma(tokens) ?? advice);
}

/** For a comma that digits follow at once. */
function adviceOnComma(tokens: Tokens): string | undefined {
  if (!tokens.at(",") || tokens.peek().start !== tokens.current.end || !/^\d/.test(tokens.peek().text))
    return undefined;
  return "a decimal has a point, as in `2.5`, and thousands are written `1_000`";
}

/** The name of a `require` or a `prefer`. Quoted text that is compared is a member of an enum. */
function readTitle(tokens: Tokens): string | undefined {
  if (!tokens.at("<string>")) return undefined;
  const { kind } = tokens.peek();
  return COMPARISONS.includes(kind) ? undefined : tokens.advance().text;
}

function readPreference(tokens: Tokens, expressions: ExpressionParser, declared: ReadonlySet<string>): Statement {
  const { start } = tokens.advance();
  const name = readTitle(tokens);
  let weight: Syntax | undefined;
  if (tokens.atWord("weight") && (name !== undefined || isWeightNext(tokens, declared))) {
    tokens.advance();
    weight = expressions.expression();
    tokens.expect(":", "`:` after the weight");
  } else if (name !== undefined) tokens.expect(":", "`:` or `weight` after the preference's name");
  const conditionStart = tokens.current.start;
  const condition = expressions.expression();
  const text = tokens.textSince(conditionStart);
  refuseComma(tokens);
  if (tokens.at(":") || tokens.atWord("weight"))
    throw tokens.unexpected("an operator", 'a name and a weight come first, as in `prefer "name" weight 3: …`');
  return {
    kind: "prefer",
    start,
    name,
    weight,
    condition,
    text,
    clauses: tokens.at("for") ? expressions.clauses() : [],
  };
}

/** Whether the word `weight` introduces one. It may also be a name that begins the condition, as in `prefer weight <= 9`. */
function isWeightNext(tokens: Tokens, declared: ReadonlySet<string>): boolean {
  const { kind, startsLine } = tokens.peek();
  if (kind === "-" || kind === "+") return !declared.has("weight");
  return kind === "<number>" || kind === "<decimal>" || kind === "(" || (kind === "<name>" && !startsLine);
}

function readDefault(tokens: Tokens, expressions: ExpressionParser): Syntax | undefined {
  if (tokens.atStatementEnd()) return undefined;
  if (tokens.at(",") || tokens.at(":") || tokens.at("in"))
    throw tokens.unexpected("`=`", "each param has its own statement and no type, as in `param n = 8`");
  tokens.expect("=");
  return expressions.expression();
}

function readMembers(tokens: Tokens): MemberWord[] {
  if (!tokens.accept("{")) throw tokens.unexpected("`{`", "list the names, as in `enum Fuel {petrol, diesel}`");
  const members: MemberWord[] = [];
  while (!tokens.accept("}")) {
    const isQuoted = tokens.at("<string>");
    if (tokens.at("<number>") || (isKeyword(tokens.current) && !tokens.atStatementEnd()))
      throw tokens.unexpected("a name", "put a member that is a number or a keyword in quotes");
    const { text, start } = isQuoted ? tokens.advance() : tokens.name();
    members.push({ text, start, isQuoted });
    if (tokens.at("}") || tokens.accept(",")) continue;
    if (tokens.at("="))
      throw tokens.unexpected("`,` or `}`", "give members values by a param, as in `param kg[Item] = […]`");
    const goesOn = !tokens.current.startsLine && !tokens.atStatementEnd();
    const advice = 'a member with spaces or signs is written in quotes, as in `"camp stove"`';
    throw tokens.unexpected("`,` or `}`", goesOn ? advice : undefined);
  }
  return members;
}

function readShown(tokens: Tokens): Word[] {
  const names = tokens.separated(() => tokens.name());
  if (tokens.atStatementEnd() || tokens.current.startsLine) return names;
  throw tokens.unexpected("`,` or the end of the statement", "to show an expression, name it with `let` first");
}

function notAStatement(tokens: Tokens): Fault {
  const { text, start } = tokens.current;
  if (/^(?:def|fn|func|function|predicate)$/.test(text))
    return tokens.unexpected("a statement", "a function is declared as in `let load(p) = sum(on[p])`");
  const near = suggestion(text, STATEMENT_WORDS);
  if (near !== "") return new Fault(start, `\`${text}\` begins no statement${near}`);
  return tokens.unexpected("a statement", `each begins with one of ${STATEMENT_LIST}`);
}

/** The fault for a token that neither continues a statement nor ends it. */
function unfinished(tokens: Tokens): Fault {
  const { kind, startsLine } = tokens.current;
  if (startsLine && kind === "<name>") return notAStatement(tokens);
  if (!STATEMENT_KEYWORDS.includes(kind) && !tokens.atWord("prefer"))
    return tokens.unexpected("an operator or the end of the statement", adviceOnComma(tokens));
  return tokens.unexpected("the end of the statement", "put `;` or a line break before it");
}
