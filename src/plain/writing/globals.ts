// What stands at the top of a program. Each thing is declared when it is first used, so nothing is declared in vain.
import { Enum } from "../../language/values/enums.js";
import { minus, number, plus, ZERO } from "../terms/build.js";
import { endOf } from "../terms/evaluate.js";
import { HELPERS, magnitudeOf } from "../terms/helpers.js";
import { spanOf } from "../terms/spans.js";
import type { Data, Name, Table, Term } from "../terms/term.js";
import { type Constant, type Dialect, type Page, wrapped } from "./dialect.js";

/** Within this, an `int` has room for the step that ends a loop. */
export const LARGEST_SMALL: number = 2 ** 30;
/** So many slots at the start of an array are left unused, so that its indices can be the model's own. */
const MOST_UNUSED = 2;

/** Whether C can work it out as it compiles. */
function isSimple(term: Term): boolean {
  if (magnitudeOf(spanOf(term)) > LARGEST_SMALL) return false;
  if (term.kind === "number" || term.kind === "name") return true;
  return ["sum", "*", "div", "/", "%"].includes(term.kind) && "operands" in term && term.operands.every(isSimple);
}

export class Globals {
  readonly helpers: Set<string> = new Set();
  readonly constants: Constant[] = [];
  readonly data: string[] = [];
  readonly state: string[] = [];
  private readonly identifiers: Map<object, string> = new Map();
  /** The tables of constants by their contents, since one array may be read many times. */
  private readonly tables: Map<string, string> = new Map();

  constructor(private readonly writer: Pick<Page, "names" | "expressions"> & { readonly dialect: Dialect }) {}

  helper(name: string): string {
    const builtIn = this.writer.dialect.builtIn(name);
    if (builtIn) return builtIn;
    for (const other of HELPERS[name]?.needs ?? []) this.helper(other);
    this.helpers.add(name);
    return name;
  }

  name(name: Name): string {
    return this.once(name, () => {
      const { names, dialect, expressions } = this.writer;
      const type = name.isTruth ? "truth" : "number";
      const value =
        name.value && (name.role === "constant" ? this.constant(name.value) : expressions.print(name.value, type));
      const identifier = names.global(name.text, name.isDeclared);
      if (name.role !== "constant") this.state.push(dialect.variable(name, identifier, value));
      else this.constants.push({ identifier, value: value as string, isSmall: magnitudeOf(name) <= LARGEST_SMALL });
      return identifier;
    });
  }

  table(table: Table): string {
    return this.once(table, () => {
      const { names, dialect } = this.writer;
      const contents = table.data && this.contents(table.data);
      const key = `${table.text} ${contents}`;
      const known = contents && this.tables.get(key);
      if (known) return known;
      // JavaScript needs no sizes for a table that is written out.
      const levels = contents && dialect.asNumber ? [] : table.dimensions;
      const sizes = levels.map(({ last }, level) => this.constant(plus(minus(last, this.origin(table, level)), 1)));
      const identifier = names.global(table.text, table.isDeclared);
      this.tables.set(key, identifier);
      (contents ? this.data : this.state).push(
        dialect.table(identifier, table.isTruth ? "truth" : "number", sizes, contents),
      );
      return identifier;
    });
  }

  /** The array of an enum's names. */
  members(members: readonly string[], quoted: (text: string) => string): string {
    return this.once(members, () => {
      const { names, dialect } = this.writer;
      const identifier = names.global(`${Enum.of(members)?.name ?? "choice"}Names`);
      this.data.push(dialect.texts(identifier, wrapped(dialect.brackets[0], members.map(quoted), dialect.brackets[1])));
      return identifier;
    });
  }

  unusedSlots(table: Table, level: number): number {
    const first = endOf(table.dimensions[level].first);
    return !table.data && first >= 0 && first <= MOST_UNUSED ? first : 0;
  }

  /** The index that is kept in slot 0. */
  origin(table: Table, level: number): Term {
    return this.unusedSlots(table, level) > 0 ? ZERO : table.dimensions[level].first;
  }

  private constant(term: Term): string {
    return this.writer.expressions.print(isSimple(term) ? term : number(endOf(term)));
  }

  private contents(data: Data): string {
    if (!Array.isArray(data)) return this.constant(data as Term);
    const [open, close] = this.writer.dialect.brackets;
    const items = data.map((item) => this.contents(item));
    return wrapped(open, items.length === 0 && open === "{" ? ["0"] : items, close);
  }

  private once(thing: object, declare: () => string): string {
    const identifier = this.identifiers.get(thing) ?? declare();
    this.identifiers.set(thing, identifier);
    return identifier;
  }
}
