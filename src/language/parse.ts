import { Model } from "../model/model.js";
import { checkByRules, type OptionRule } from "../model/options.js";
import type { Shown } from "../model/shown.js";
import { errorAt, type Source } from "../text/errors.js";
import { Locator } from "../text/position.js";
import type { Context } from "./context.js";
import { translate } from "./expressions/translate.js";
import { Fault } from "./fault.js";
import { Budget, Extent } from "./limits.js";
import { keepOrigin } from "./origin.js";
import { namesDeclaredBy, parseStatements } from "./reading/statement-parser.js";
import type { Statement, StatementOf } from "./reading/syntax.js";
import { Scope } from "./scope.js";
import { withSource } from "./source.js";
import { declareValue } from "./statements/dimensions.js";
import { declareEnum } from "./statements/enums.js";
import { declareFunction } from "./statements/functions.js";
import { declareParam, givenParams, type Param } from "./statements/params.js";
import { addPreferences, FinerPenalty } from "./statements/preferences.js";
import { addRequirement } from "./statements/requirements.js";
import { addObjective, shownAs, toShown } from "./statements/shown.js";
import { declareVariables } from "./statements/variables.js";
import { fullRange, RangeFinder, releasedRange } from "./values/ranges.js";

/** The options of `parse`. */
export interface ParseOptions {
  /** Values for the model's `param`s, in place of those that it writes, and the members of each `enum` that lists none. */
  readonly params?: Readonly<Record<string, Param | undefined>> | undefined;
  /** What messages call the text. By default, `model`. */
  readonly file?: string | undefined;
  /** Called for each likely mistake, with a message that begins `FILE:LINE:COLUMN: warning:`. */
  readonly onWarning?: ((message: string) => void) | undefined;
}

export const PARSE_RULES: Record<keyof ParseOptions, OptionRule> = {
  params: [
    "an object of names and values",
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  ],
  file: ["a name, as a string", (value) => typeof value === "string"],
  onWarning: ["a function", (value) => typeof value === "function"],
};

const MOST_WARNINGS = 20;

/**
 * Reads a model in the `.riddle` language, from a string or a file's bytes. Its variables and `let` names can then be
 * found with `lookup`. A fault in the text throws a `ParseError`; a value for a param that it lacks, a `ModelError`.
 */
export function parse(text: string | Uint8Array, options: ParseOptions = {}): Model {
  checkByRules(options, PARSE_RULES);
  const { file = "model", params = {}, onWarning } = options;
  return withSource(text, file, (source) => {
    const warn = warner(source, onWarning);
    const statements = parseStatements(source.text, warn);
    if (statements.length === 0) throw new Fault(0, "the model is empty; begin with an unknown, as in `var x in 1..9`");
    const given = givenParams(params, statements, file);
    for (let denominator = 1; ; ) {
      const context = createContext(statements, warn);
      context.model.refinePenalty(denominator);
      try {
        return build(statements, given, source, context);
      } catch (signal) {
        if (!(signal instanceof FinerPenalty)) throw signal;
        denominator = signal.denominator;
      }
    }
  });
}

function warner(source: Source, onWarning: ParseOptions["onWarning"]): Context["warn"] {
  const warned = new Set<number>();
  return (offset, message) => {
    if (warned.has(offset) || warned.size === MOST_WARNINGS) return;
    warned.add(offset);
    onWarning?.(errorAt(source, offset, `warning: ${message}`).message);
  };
}

function createContext(statements: Statement[], warn: Context["warn"]): Context {
  const model = new Model();
  const extent = new Extent();
  const names = statements.flatMap(namesDeclaredBy).map(({ text }) => text);
  const functions = statements.flatMap((statement) => (statement.kind === "function" ? statement.name.text : []));
  const context: Context = {
    model,
    scope: new Scope(new Set(names), new Set(functions)),
    budget: new Budget(),
    extent,
    ranges: new RangeFinder(model, fullRange),
    releasedRanges: new RangeFinder(model, releasedRange),
    operations: 0,
    clauses: 0,
    mayReachFault: false,
    divisors: undefined,
    faults: undefined,
    translate(syntax) {
      extent.enter();
      const thunk = translate(syntax, context);
      extent.leave();
      return thunk;
    },
    warn,
  };
  return context;
}

function build(statements: Statement[], given: ReadonlyMap<string, unknown>, source: Source, context: Context): Model {
  const { model } = context;
  const locator = new Locator(source.text);
  const shown = new Map<string, Shown>();
  for (const statement of statements) {
    switch (statement.kind) {
      case "param":
        declareParam(statement, given.get(statement.name.text), context);
        break;
      case "enum":
        declareEnum(statement, given.get(statement.name.text), context);
        break;
      case "var":
        declareVariables(statement, context);
        break;
      case "let":
        declareLet(statement, context);
        break;
      case "function":
        declareFunction(statement, context);
        break;
      case "require":
        addRequirement(statement, source.name, locator.locate(statement.start), context);
        break;
      case "prefer":
        addPreferences(statement, locator.locate(statement.start), context);
        break;
      case "show":
        for (const name of statement.names) shown.set(name.text, shownAs(name, context));
        break;
      default:
        addObjective(statement, context);
    }
  }
  if (shown.size > 0) model.shown = shown;
  keepOrigin(model, { text: source.text, scope: context.scope, mayReachFault: context.mayReachFault });
  return model;
}

function declareLet({ name, value: syntax }: StatementOf<"let">, context: Context): void {
  const value = context.translate(syntax)();
  declareValue(name, "let", value, context);
  const shown = toShown(value, name.start, context);
  if (shown) context.model.named.set(name.text, shown);
}
