import { stringInC } from "../../engines/loops/emit/text.js";
import { TRUTHS } from "../../model/line.js";
import type { Output } from "../puzzle.js";
import { compare } from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import { HELPERS, magnitudeOf, QUOTIENT } from "../terms/helpers.js";
import { spanOf } from "../terms/spans.js";
import { isTruth, type Term } from "../terms/term.js";
import { BINDING, type Dialect, hanging, type Page, paragraphs, type Type } from "./dialect.js";

const IS_NEW = `// Remembers a solution, and says whether it is new. The bits of its hash are its path in a tree.
bool isNew(number values[], number length) {
  static struct Seen { struct Seen *branch[2]; number values[]; } *seen;
  unsigned long long hash = 0;
  for (int i = 0; i < length; i++) hash = (hash + values[i]) * 0x9e3779b97f4a7c15u;
  struct Seen **at = &seen;
  for (int same = 0; *at; at = &(*at)->branch[hash >> 63], hash <<= 1, same = 0) {
    while (same < length && (*at)->values[same] == values[same]) same++;
    if (same == length) return false;
  }
  if (!(*at = calloc(1, sizeof **at + length * sizeof *values))) abort();
  for (int i = 0; i < length; i++) (*at)->values[i] = values[i];
  return true;
}`;

/** Whether C may take it for an `int`, in a program whose variables are all `long long`. */
function mayBeNarrow(term: Term): boolean {
  if (term.kind === "number" || isTruth(term)) return true;
  if (term.kind === "name") return term.role === "constant";
  if (term.kind === "choose") return term.operands.slice(1).every(mayBeNarrow);
  if (term.kind === "call") return mayBeNarrow(term.body);
  return ["sum", "*", "div", "/", "%"].includes(term.kind) && "operands" in term && term.operands.every(mayBeNarrow);
}

/** Gathers text and values into as few calls of `printf` as the loops allow. */
class Printing {
  private format = "";
  private values: string[] = [];

  constructor(
    private readonly writer: Page,
    private readonly isWide: boolean,
  ) {}

  text(text: string): void {
    this.format += text.replaceAll("%", "%%");
  }

  flush(): void {
    const call = hanging("printf(", [stringInC(this.format), ...this.values], ");");
    if (this.format !== "") this.writer.line(call);
    [this.format, this.values] = ["", []];
  }

  output(output: Output): void {
    const { writer } = this;
    if (output.kind === "value") {
      this.value(output);
      return;
    }
    this.text(output.kind === "object" ? "{" : "[");
    if (output.kind === "loop") {
      this.flush();
      writer.loop({ ...output, kind: "for", body: [] }, () => {
        this.slot("%s", `${writer.expressions.print(compare(">", output.name, output.first), "truth")} ? "," : ""`);
        this.output(output.item);
        this.flush();
      });
    } else {
      const entries = output.kind === "list" ? output.items.map((item) => [undefined, item] as const) : output.entries;
      for (const [position, [key, part]] of entries.entries()) {
        this.text(`${position > 0 ? "," : ""}${key === undefined ? "" : `${JSON.stringify(key)}:`}`);
        this.output(part);
      }
    }
    this.text(output.kind === "object" ? "}" : "]");
  }

  private slot(format: string, value: string): void {
    this.format += format;
    this.values.push(value);
  }

  private value({ term, names, denominator }: Output & { readonly kind: "value" }): void {
    const { expressions, globals } = this.writer;
    const cast = (type: string): string => `(${type})${expressions.print(term, "number", BINDING.prefix)}`;
    if (names === TRUTHS) this.slot("%s", `${expressions.print(term, "truth", BINDING.or)} ? "true" : "false"`);
    else if (names) {
      const quoted = (name: string): string => stringInC(JSON.stringify(name).slice(1, -1));
      this.slot('"%s"', `${globals.members(names, quoted)}[${expressions.print(term)}]`);
    } else if (denominator) {
      const isShort = 1e6 % (constantOf(denominator) ?? 0) === 0 && magnitudeOf(spanOf(term)) < 1e9;
      const quotient = `${cast("double")} / ${expressions.print(denominator, "number", BINDING.prefix)}`;
      // Adding zero takes the sign off a negative zero.
      this.slot(isShort ? "%.15g" : "%.17g", spanOf(denominator).min < 0 ? `${quotient} + 0.0` : quotient);
    } else if (term.kind === "name" && term.max === Infinity) this.slot("%lld", expressions.print(term));
    else if (!this.isWide) this.slot("%d", expressions.print(term));
    else this.slot("%lld", mayBeNarrow(term) ? cast("long long") : expressions.print(term));
  }
}

/** Numbers are `int`, unless the program `isWide`. */
export function inC(isWide: boolean): Dialect {
  const whole = isWide ? "long long" : "int";
  const typeOf = (type: Type): string => (type === "truth" ? "bool" : whole);
  const sourceOf = (helper: string): string =>
    (helper === "isNew" ? IS_NEW : HELPERS[helper].source)
      .replace(QUOTIENT, "$1 / $2")
      .replace(/^(?=number |bool |void )/gm, "static ")
      .replace(
        /number (\w+\[\])(?=[,)])/g,
        (_, name) => `${helper === "isOnePiece" && name === "cells[]" ? "" : "const "}number ${name}`,
      )
      .replace(/\bnumber (?=\w+[[(,) ])/g, `${whole} `);
  return {
    language: "c",
    equal: "==",
    unequal: "!=",
    local: typeOf,
    variable(name, identifier, value) {
      const limit = `${isWide ? "LLONG" : "INT"}_${name.beyond === "above" ? "MAX" : "MIN"}`;
      const type = name.max === Infinity && !name.beyond ? "long long" : typeOf(name.isTruth ? "truth" : "number");
      const start = name.beyond ? limit : value;
      return `static ${type} ${identifier}${start ? ` = ${start}` : ""};`;
    },
    table(identifier, type, sizes, contents) {
      const declarator = `${typeOf(type)} ${identifier}${sizes.map((size) => `[${size}]`).join("")}`;
      return contents ? `static const ${declarator} = ${contents};` : `static ${declarator};`;
    },
    texts: (identifier, contents) => `static const char *${identifier}[] = ${contents};`,
    brackets: ["{", "}"],
    array: (items) => `(${whole}[]){${items.join(", ") || 0}}`,
    list(identifier, capacity, counter) {
      const length = counter();
      return {
        declaration: `${whole} ${identifier}[${Math.max(1, capacity)}], ${length} = 0;`,
        length,
        add: (item) => `${identifier}[${length}++] = ${item}`,
      };
    },
    header: (identifier, result, parameters) =>
      `static ${result ? typeOf(result) : "void"} ${identifier}(${parameters.map((name) => `${whole} ${name}`).join(", ") || "void"})`,
    builtIn: () => undefined,
    asNumber: undefined,
    truncate: undefined,
    widening: (term) => (isWide && mayBeNarrow(term) ? "(long long)" : ""),
    print(output, writer) {
      const printing = new Printing(writer, isWide);
      printing.output(output);
      printing.text("\n");
      printing.flush();
    },
    assemble({ helpers, constants, globals, functions, main, warning }) {
      const sources = [...helpers].map(sourceOf);
      const [small, large] = [true, false].map((wanted) =>
        constants
          .filter(({ isSmall }) => isSmall === wanted)
          .map(({ identifier, value }) => `${identifier} = ${value}`),
      );
      const declared = [
        ...(small.length > 0 ? [hanging("enum { ", small, " };")] : []),
        ...large.map((constant) => `static const long long ${constant};`),
        ...globals,
      ];
      const ending = warning === undefined ? [] : [`fputs(${stringInC(`${warning}\n`)}, stderr);`];
      const start = ["int main(void) {", ...[...main, ...ending, "return 0;"].map((line) => `  ${line}`), "}"];
      const body = paragraphs([declared, ...[...sources, ...functions].map((text) => [text]), start]);
      const uses = (pattern: RegExp): boolean => body.some((text) => pattern.test(text));
      const headers = [
        uses(/(INT|LLONG)_M(AX|IN)\b/) && "limits",
        uses(/\b(bool|true|false)\b/) && "stdbool",
        "stdio",
        helpers.has("isNew") && "stdlib",
      ];
      return [...headers.flatMap((header) => (header ? [`#include <${header}.h>`] : [])), "", ...body];
    },
  };
}
