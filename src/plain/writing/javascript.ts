import { stringInJavaScript } from "../../engines/loops/emit/text.js";
import { TRUTHS } from "../../model/line.js";
import type { Output } from "../puzzle.js";
import { HELPERS, QUOTIENT } from "../terms/helpers.js";
import { isSame, type TermOf } from "../terms/term.js";
import { mentionsOf } from "../terms/walk.js";
import { BINDING, type Dialect, hanging, type Page, paragraphs, wrapped } from "./dialect.js";

const OWN_HELPERS: Readonly<Record<string, string>> = {
  range: "const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);",
  squareRoot: `// The whole part of a square root. It is 0 below 0.
function squareRoot(value) {
  const root = Math.round(Math.sqrt(Math.max(0, value)));
  return root * root > value && root > 0 ? root - 1 : root;
}`,
  isNew: `// Remembers a solution, and says whether it is new.
const seen = new Set();
const isNew = (values) => seen.size < seen.add(values.join()).size;`,
};

/** A helper without its types. */
function translated(source: string): string {
  return source
    .replace(QUOTIENT, "Math.trunc($1 / $2)")
    .replace(/^(?:number|bool|void) (\w+)\((.*?)\)/gm, (_, name: string, parameters: string) => {
      return `function ${name}(${parameters.replace(/number |\[\]/g, "")})`;
    })
    .replace(/^( +)(?:number|bool) (\w+)\[.*\];/gm, "$1const $2 = [];")
    .replace(/\b(?:number|bool) (?=\w+ =)/g, "let ")
    .replace(/ ([=!])= /g, " $1== ");
}

function sourceOf(helper: string): string {
  return OWN_HELPERS[helper] ?? translated(HELPERS[helper].source);
}

/** An array of unknowns, or a row of one, of which each item is printed in order. */
interface WholeArray {
  readonly row: TermOf<"item">;
  readonly leaf: Output & { readonly kind: "value" };
}

function wholeArray(output: Output): WholeArray | undefined {
  const loops: (Output & { readonly kind: "loop" })[] = [];
  let leaf = output;
  for (; leaf.kind === "loop"; leaf = leaf.item) loops.push(leaf);
  if (leaf.kind !== "value" || leaf.denominator || leaf.term.kind !== "item" || leaf.term.table.role !== "unknown")
    return undefined;
  const { table, operands } = leaf.term;
  const outer = operands.slice(0, -loops.length);
  const isWhole = loops.every(({ name, first, last }, at) => {
    const ends = table.dimensions[outer.length + at];
    const isOwn = operands[outer.length + at] === name && !outer.some((index) => mentionsOf(index).has(name));
    return isOwn && isSame(ends.first, first) && isSame(ends.last, last);
  });
  return isWhole ? { row: { ...leaf.term, operands: outer }, leaf } : undefined;
}

/** The array without its unused slots, and with names in place of numbers. */
function mappedRow({ row, leaf }: WholeArray, { expressions, globals, names }: Page): string {
  const shaped = (text: string, level: number): string => {
    if (level === row.table.dimensions.length) {
      if (leaf.names === TRUTHS) return `Boolean(${text})`;
      return leaf.names ? `${globals.members(leaf.names, stringInJavaScript)}[${text}]` : text;
    }
    const unused = globals.unusedSlots(row.table, level);
    return names.inBlock(() => {
      const part = names.local({}, level + 1 < row.table.dimensions.length ? "row" : "item");
      const inner = shaped(part, level + 1);
      return `${text}${unused > 0 ? `.slice(${unused})` : ""}${inner === part ? "" : `.map((${part}) => ${inner})`}`;
    });
  };
  return shaped(expressions.print(row), row.operands.length);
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
  const array = wholeArray(output);
  if (array) return mappedRow(array, writer);
  const range = `${writer.globals.helper("range")}(${expressions.print(first)}, ${expressions.print(last)})`;
  return names.inBlock(
    () => `${range}.map((${names.local(name, "")}) => ${expressions.lazily(() => printed(item, writer))})`,
  );
}

export const JAVASCRIPT: Dialect = {
  language: "js",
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
    const values = constants.map(({ identifier, value }) => `${identifier} = ${value}`);
    const declared = values.length > 0 ? [hanging("const ", values, ";")] : [];
    const ending = warning === undefined ? [] : [`console.error(${stringInJavaScript(warning)});`];
    return paragraphs([
      [...declared, ...globals],
      ...[...sources, ...functions].map((text) => [text]),
      [...main, ...ending],
    ]);
  },
};
