import { stringInJavaScript } from "../../engines/loops/emit/text.js";
import { TRUTHS } from "../../model/line.js";
import type { Output } from "../puzzle.js";
import { HELPERS } from "../terms/helpers.js";
import { isSame } from "../terms/term.js";
import { mentionsOf } from "../terms/walk.js";
import { BINDING, type Dialect, type Page, paragraphs, wrapped } from "./dialect.js";

const OWN_HELPERS: Readonly<Record<string, string>> = {
  range: "const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);",
  isNew: `// Remembers a solution, and says whether it is new.
const seen = new Set();
const isNew = (values) => seen.size < seen.add(values.join()).size;`,
};

/** A helper without its types. */
function translated(source: string): string {
  return source
    .replace(/^(?:number|bool|void) (\w+)\((.*?)\)/gm, (_, name: string, parameters: string) => {
      return `function ${name}(${parameters.replace(/number |\[\]/g, "")})`;
    })
    .replace(/^( +)(?:number|bool) (\w+)\[.*\];/gm, "$1const $2 = [];")
    .replace(/\b(?:number|bool) (?=\w+ =)/g, "let ")
    .replace(/ ([=!])= /g, " $1== ");
}

function sourceOf(helper: string): string {
  if (helper === "quotient") return "const quotient = (a, b) => Math.trunc(a / b);";
  return OWN_HELPERS[helper] ?? translated(HELPERS[helper].source);
}

function printed(output: Output, writer: Page): string {
  const { expressions, names } = writer;
  if (output.kind === "list") return `[${output.items.map((item) => printed(item, writer)).join(", ")}]`;
  if (output.kind === "object") {
    const entries = output.entries.map(([key, part]) => {
      const value = printed(part, writer);
      const isWord = /^[A-Za-z]\w*$/.test(key);
      if (key === value && (isWord || /^\p{L}+$/u.test(key))) return key;
      // In brackets, `__proto__` is a key like any other.
      return `${isWord ? key : key === "__proto__" ? '["__proto__"]' : stringInJavaScript(key)}: ${value}`;
    });
    return entries.length > 0 ? wrapped("{ ", entries, " }") : "{}";
  }
  if (output.kind === "value") {
    const { term, denominator } = output;
    if (output.names === TRUTHS) return `Boolean(${expressions.print(term, "truth")})`;
    if (output.names) return `${writer.globals.members(output.names, stringInJavaScript)}[${expressions.print(term)}]`;
    return denominator
      ? `${expressions.print(term, "number", BINDING.product)} / ${expressions.print(denominator, "number", BINDING.prefix)}`
      : expressions.print(term);
  }
  const { name, item, first, last } = output;
  const cell = item.kind === "value" && !item.names && !item.denominator ? item.term : undefined;
  const ends = cell?.kind === "item" ? cell.table.dimensions.at(-1) : undefined;
  if (
    cell?.kind === "item" &&
    cell.table.role === "unknown" &&
    ends &&
    isSame(ends.first, first) &&
    isSame(ends.last, last)
  ) {
    const outer = cell.operands.slice(0, -1);
    if (cell.operands.at(-1) === name && !outer.some((index) => mentionsOf(index).has(name))) {
      const unused = writer.globals.unusedSlots(cell.table, outer.length);
      return `${expressions.print({ ...cell, operands: outer })}${unused > 0 ? `.slice(${expressions.print(first)})` : ""}`;
    }
  }
  const range = `${writer.globals.helper("range")}(${expressions.print(first)}, ${expressions.print(last)})`;
  return names.inBlock(
    () => `${range}.map((${names.local(name, "")}) => ${expressions.lazily(() => printed(item, writer))})`,
  );
}

export const JAVASCRIPT: Dialect = {
  equal: "===",
  unequal: "!==",
  local: (_, isMutable) => (isMutable ? "let" : "const"),
  variable({ beyond }, identifier, value) {
    const start = beyond ? (beyond === "above" ? "Infinity" : "-Infinity") : value;
    return `let ${identifier}${start ? ` = ${start}` : ""};`;
  },
  table(identifier, type, sizes, contents) {
    const row = `new Array(${sizes.at(-1)}).fill(${type === "truth" ? "false" : "0"})`;
    const empty = sizes
      .slice(0, -1)
      .reduceRight((inner, size) => `Array.from({ length: ${size} }, () => ${inner})`, row);
    return `const ${identifier} = ${contents ?? empty};`;
  },
  texts: (identifier, contents) => `const ${identifier} = ${contents};`,
  brackets: ["[", "]"],
  array: (items) => `[${items.join(", ")}]`,
  list: (identifier) => ({
    declaration: `const ${identifier} = [];`,
    length: `${identifier}.length`,
    add: (item) => `${identifier}.push(${item})`,
  }),
  header: (identifier, _, parameters) => `function ${identifier}(${parameters.join(", ")})`,
  builtIn: (helper) => HELPERS[helper]?.builtIn,
  asNumber: "Number",
  truncate: "Math.trunc",
  widening: () => "",
  print(output, writer) {
    const value = printed(output, writer);
    writer.line(`console.log(JSON.stringify(${value}));`);
  },
  assemble({ helpers, constants, globals, functions, main, warning }) {
    const sources = [...helpers].map(sourceOf);
    if (sources.some((source) => source.includes("quotient("))) sources.unshift(sourceOf("quotient"));
    const values = constants.map(({ identifier, value }) => `${identifier} = ${value}`);
    const declared = values.length > 0 ? [wrapped("const ", values, "").replace(/,?\n?$/, ";")] : [];
    const ending = warning === undefined ? [] : [`console.error(${stringInJavaScript(warning)});`];
    return paragraphs([
      [...declared, ...globals],
      ...[...sources, ...functions].map((text) => [text]),
      [...main, ...ending],
    ]);
  },
};
