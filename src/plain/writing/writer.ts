// Statements and functions as lines.
import { comment } from "../../engines/loops/emit/text.js";
import { type Loop, type Program, type Routine, type Statement, withoutIdle } from "../program.js";
import { compare, guarded, is, number, plus, TRUE } from "../terms/build.js";
import type { Name } from "../terms/term.js";
import type { Dialect, Type } from "./dialect.js";
import { Expressions, typeOf } from "./expressions.js";
import { Globals } from "./globals.js";
import { Names } from "./names.js";

const WIDTH = 110;
/** What some helpers declare beside themselves. */
const COMPANIONS: Readonly<Record<string, string>> = { isOnePiece: "flood", isNew: "seen" };

export class Writer {
  readonly names: Names;
  readonly globals: Globals = new Globals(this);
  readonly expressions: Expressions = new Expressions(this);
  private readonly functions: string[] = [];
  private readonly defined: Map<object, string> = new Map();
  /** The functions by their source, since one `let` may be read in many places. */
  private readonly sources: Map<string, string> = new Map();
  /** The routines that are being written, innermost last. */
  private readonly open: Routine[] = [];
  /** The values whose functions are being written. */
  private readonly computing: Set<object> = new Set();
  /** The routines that are called before they are defined. */
  private readonly awaited: Set<Routine> = new Set();
  private readonly prototypes: string[] = [];
  /** The name of the requirement that is being written. */
  label: string | undefined;
  /** The block that is being written. */
  private lines: string[] = [];

  constructor(
    readonly dialect: Dialect,
    private readonly program: Program,
    private readonly draft?: Writer,
  ) {
    const helpers = [...(draft?.globals.helpers ?? [])].flatMap((name) => [name, COMPANIONS[name] ?? name]);
    this.names = new Names(program.words, helpers, dialect.language);
  }

  /** Whether a value is computed by a function with no parameters, somewhere in the program. */
  hasFunction(key: object): boolean {
    return this.draft?.defined.has(key) === true && !this.computing.has(key);
  }

  write(warning: string | undefined): string[] {
    const main = this.names.inFunction(() => this.block(() => this.statements(this.program.main)));
    const { helpers, constants, data, state } = this.globals;
    const joinedState: string[] = [];
    for (const line of state) if (joinedState.push(line) > 1) joinDeclarations(joinedState);
    return this.dialect.assemble({
      helpers,
      constants,
      globals: [...data, ...joinedState, ...this.prototypes],
      functions: this.functions,
      main,
      warning,
    });
  }

  line(text: string): void {
    for (const line of text.split("\n")) this.lines.push(line);
  }

  statements(statements: readonly Statement[]): void {
    const { label } = this;
    for (const [position, statement] of statements.entries()) {
      let start = this.lines.length;
      this.label = statement.note?.replace(/^test early: /, "") ?? label;
      this.expressions.lazily(() => this.statement(statement), false);
      this.label = label;
      const before = statements[position - 1];
      const isRun = statement.kind === "declare" && before?.kind === "declare" && !before.note;
      if (isRun && this.lines.length === start + 1 && joinDeclarations(this.lines)) start--;
      if (!statement.note || this.lines.length === start) continue;
      // A requirement from the library may have no label to follow the reduction's name.
      const [first, note] = [this.lines[start], comment(statement.note.replace(/: (?=;|$)/g, ""))];
      const isAlone = this.lines.length === start + 1 || first.endsWith("{");
      if (isAlone && first.length + note.length < WIDTH) this.lines[start] += ` ${note}`;
      else this.lines.splice(start, 0, note);
    }
  }

  /** The identifier of a function that computes a value. `key` stands for that value. */
  define(key: object, routine: Routine, result: Type, isDeclared: boolean): string {
    const known = routine.parameters.length === 0 && this.defined.get(key);
    if (known) return known;
    this.computing.add(key);
    const [parameters, body] = this.functionOf(routine);
    this.computing.delete(key);
    const source = JSON.stringify([routine.text, parameters, body]);
    let identifier = this.sources.get(source);
    if (identifier === undefined) {
      identifier = this.names.global(routine.text, isDeclared);
      this.sources.set(source, identifier);
      this.functions.push(braced(this.dialect.header(identifier, result, parameters), body, true).join("\n"));
    }
    if (routine.parameters.length === 0) this.defined.set(key, identifier);
    return identifier;
  }

  loop({ name, first, last, step = 1, proviso = TRUE }: Loop, writeBody: () => void): void {
    const { expressions } = this;
    const start = expressions.print(first);
    this.names.inBlock(() => {
      const declarator = this.declarator(name, true);
      const within = last ? compare(step > 0 ? "<=" : ">=", name, last) : TRUE;
      // Up to `n - 1` is below `n`.
      const isBelow = last?.kind === "sum" && last.offset === -1 && step > 0;
      const test = guarded(isBelow ? compare("<", name, plus(last, 1)) : within, proviso);
      const [condition, identifier] = expressions.lazily(() => [
        expressions.print(test, "truth"),
        expressions.print(name),
      ]);
      const sign = step > 0 ? "+" : "-";
      const advance = Math.abs(step) === 1 ? sign + sign : ` ${sign}= ${expressions.print(number(Math.abs(step)))}`;
      this.compound(`for (${declarator} = ${start}; ${condition}; ${identifier}${advance})`, writeBody);
    });
  }

  private routine(routine: Routine): string {
    const known = this.defined.get(routine);
    if (this.open.slice(0, -1).includes(routine)) this.awaited.add(routine);
    if (known) return known;
    const identifier = this.names.global(routine.text);
    this.defined.set(routine, identifier);
    this.open.push(routine);
    const [parameters, body] = this.functionOf(routine);
    this.open.pop();
    const header = this.dialect.header(identifier, routine.isTest ? "truth" : undefined, parameters);
    if (this.awaited.has(routine) && this.dialect.language === "c") this.prototypes.push(`${header};`);
    this.functions.push([...(routine.note ? [comment(routine.note)] : []), ...braced(header, body, true)].join("\n"));
    return identifier;
  }

  private functionOf({ parameters, body }: Routine): [parameters: string[], body: string[]] {
    const needed = withoutIdle(body, new Set(this.program.shared));
    return this.names.inFunction(() => [
      parameters.map((name) => this.names.local(name, name.text, name.isDeclared)),
      this.block(() => this.statements(needed)),
    ]);
  }

  private block(write: () => void): string[] {
    const outer = this.lines;
    const inner: string[] = [];
    this.lines = inner;
    this.names.inBlock(write);
    this.lines = outer;
    return inner;
  }

  /** A short body stays on its head's line. */
  private compound(head: string, writeBody: () => void): void {
    const body = this.block(writeBody);
    const isShort = head.length + body.join(" ").length < WIDTH - 12 && !body.some((line) => line.includes(" // "));
    const isSimple = body.length === 1 && !/^(for|let|const|int|long|bool) /.test(body[0]);
    if (isShort && isSimple) this.line(`${head} ${body[0]}`);
    else if (isShort && body.length === 2 && body[1] === "return;") this.line(`${head} { ${body.join(" ")} }`);
    else for (const line of braced(head, body)) this.lines.push(line);
  }

  /** What gives a name its first value, up to the equals sign. */
  private declarator(name: Name, isMutable: boolean): string {
    if (this.program.shared.includes(name)) return this.globals.name(name);
    return `${this.dialect.local(typeOf(name), isMutable)} ${this.names.local(name, name.text, name.isDeclared)}`;
  }

  private statement(statement: Statement): void {
    const { expressions } = this;
    if (statement.kind === "for") this.loop(statement, () => this.statements(statement.body));
    else if (statement.kind === "print") this.dialect.print(statement.output, this);
    else if (statement.kind === "if")
      this.compound(`if (${expressions.print(statement.condition, "truth")})`, () => this.statements(statement.body));
    else if (statement.kind === "run" && statement.otherwise) {
      const { otherwise } = statement;
      this.compound(`if (!${this.simple(statement)})`, () => this.statement(otherwise));
    } else this.line(`${this.simple(statement)};`);
  }

  /** A statement that has no body, without its semicolon. */
  private simple(statement: Exclude<Statement, { kind: "for" | "if" | "print" }>): string {
    const { expressions } = this;
    switch (statement.kind) {
      case "declare": {
        const value = expressions.print(statement.value, typeOf(statement.name));
        return `${this.declarator(statement.name, statement.isMutable === true)} = ${value}`;
      }
      case "assign": {
        const { targets, sign = "", value } = statement;
        const text = expressions.print(value, typeOf(targets[0]));
        const places = targets.map((target) => expressions.print(target, typeOf(target))).join(" = ");
        return sign === "+" && is(value, 1) ? `${places}++` : `${places} ${sign}= ${text}`;
      }
      case "append":
        return statement.add(expressions.print(statement.value));
      case "return": {
        const { value, isTruth } = statement;
        return value ? `return ${expressions.print(value, isTruth ? "truth" : typeOf(value))}` : "return";
      }
      case "run": {
        const identifier = this.routine(statement.routine);
        return `${identifier}(${statement.operands.map((operand) => expressions.print(operand)).join(", ")})`;
      }
      default:
        return statement.kind;
    }
  }
}

function braced(head: string, body: readonly string[], mayBeOneLine = false): string[] {
  if (mayBeOneLine && body.length === 1 && !body[0].includes("//") && head.length + body[0].length < WIDTH)
    return [`${head} { ${body[0]} }`];
  return [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
}

/** Makes one line of the last two, if they declare short things of one kind. */
function joinDeclarations(lines: string[]): boolean {
  const [one, other] = lines
    .slice(-2)
    .map((line) => line.match(/^(let|const|(?:static )?(?:int|long long|bool)) (.*);$/));
  if (!one || !other || one[1] !== other[1] || one[0].length + other[2].length >= WIDTH - 30) return false;
  lines.splice(-2, 2, `${one[1]} ${one[2]}, ${other[2]};`);
  return true;
}
