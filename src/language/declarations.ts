// What a model asks of its data, read from its text alone.
import { parseStatements } from "./reading/statement-parser.js";
import { withSource } from "./source.js";
import { kindWritten } from "./statements/given.js";

interface EnumDeclaration {
  readonly name: string;
  /** Undefined if they must be given: in `params`, as an array of strings under the enum's name. */
  readonly members: readonly string[] | undefined;
}

export interface ParamDeclaration {
  readonly name: string;
  /** For each pair of brackets, the name that stands alone in it: an enum's, or a param's. Undefined for `[1..7]`. */
  readonly dimensions: readonly (string | undefined)[];
  /** Whether its default is an array or a range. Undefined if it has none, or the text alone does not say. */
  readonly isArray: boolean | undefined;
}

export interface Declarations {
  readonly enums: readonly EnumDeclaration[];
  readonly params: readonly ParamDeclaration[];
}

/**
 * A model's enums and params, in the order written. Nothing is built, so only a fault of syntax throws a `ParseError`.
 *
 * A string that is then given for a param may be read as an expression, so text from a table is passed through `quoted`
 * (values/enums.ts), and can then only be a member. A fault in what is given throws a `ParamError` (param-error.ts).
 */
export function readDeclarations(text: string | Uint8Array, file = "model"): Declarations {
  const enums: EnumDeclaration[] = [];
  const params: ParamDeclaration[] = [];
  for (const statement of withSource(text, file, (source) => parseStatements(source.text))) {
    if (statement.kind === "enum") {
      enums.push({ name: statement.name.text, members: statement.members?.map((member) => member.text) });
    } else if (statement.kind === "param") {
      const dimensions = statement.dimensions.map((syntax) => (syntax.kind === "name" ? syntax.text : undefined));
      const kind = statement.value && kindWritten(statement.value);
      const isArray = kind && kind === "an array or a range";
      params.push({ name: statement.name.text, dimensions, isArray });
    }
  }
  return { enums, params };
}
