import { JavaScriptPrinter } from "./javascript.js";
import { indented } from "./nest.js";
import { numberHelpersInJavaScript } from "./number-helpers.js";
import type { Language, Output } from "./program.js";

/** In the order that they are printed. */
const HELPERS: Readonly<Record<string, string>> = {
  modulo: `function modulo(dividend, modulus) {
  const remainder = dividend % modulus;
  return remainder < 0 ? remainder + modulus : remainder;
}`,
  power: `function power(base, exponent) {
  if (exponent === 0) return 1;
  const half = power(base, Math.floor(exponent / 2));
  return exponent % 2 === 0 ? half * half : half * half * base;
}`,
  root: `function root(value, degree) {
  const guess = Math.round(value ** (1 / degree));
  return power(guess, degree) > value ? guess - 1 : guess;
}`,
  isSquare: `function isSquare(value) {
  const guess = Math.round(Math.sqrt(value));
  return guess * guess === value;
}`,
  isPrime: `function isPrime(value) {
  for (let divisor = 2; divisor * divisor <= value; divisor++) {
    if (value % divisor === 0) return false;
  }
  return value > 1;
}`,
  nextPrime: `// A sieve of Eratosthenes, one stretch of numbers at a time.
const sieve = { start: -Infinity, isComposite: new Uint8Array(65536) };
function nextPrime(from, last) {
  const { isComposite } = sieve;
  for (let value = Math.max(from, 2); value <= last; value++) {
    if (value < sieve.start || value >= sieve.start + isComposite.length) {
      sieve.start = value;
      isComposite.fill(0);
      for (let divisor = 2; divisor * divisor < value + isComposite.length; divisor++) {
        const multiple = Math.max(divisor, Math.ceil(value / divisor)) * divisor;
        for (let index = multiple - value; index < isComposite.length; index += divisor) isComposite[index] = 1;
      }
    }
    if (!isComposite[value - sieve.start]) return value;
  }
  return last + 1;
}`,
  nextFree: `// The first value that is not blocked. The bits of two words stand for the values from the origin on.
function nextFree(from, origin, low, high) {
  let at = from - origin;
  while (at >= 0 && at < 64 && ((at < 32 ? low : high) >>> (at & 31)) & 1) at++;
  return origin + at;
}`,
  rank: `// How many entries of an ascending table are less than the value.
function rank(value, table, length) {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (table[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}`,
  isNew: `// Remembers a row of values, and says whether it is new. One set holds no more than 2^24.
const seen = [new Set()];
function isNew(row) {
  const key = row.join();
  if (seen.some((set) => set.has(key))) return false;
  if (seen[0].size === 2 ** 23) seen.unshift(new Set());
  seen[0].add(key);
  return true;
}`,
};

/** Text as part of a template literal. */
function escaped(text: string): string {
  return text.replace(/[\\`$]/g, "\\$&").replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

export function javaScript(): Language {
  const printer = new JavaScriptPrinter();
  return {
    printer,
    declare: (_, isCursor) => (isCursor ? "let" : "const"),
    declareTarget: (value) => `let target = ${value};`,
    printLine({ line, values }: Output): string[] {
      let slot = 0;
      const parts = line.map((part) => {
        if (typeof part === "string") return escaped(part);
        const value = printer.print(values[slot++], "number");
        if (part.fraction) return `\${(${value}) / ${part.fraction.expression.denominator}}`;
        return `\${${part.names ? `${JSON.stringify(part.names)}[${value}]` : value}}`;
      });
      return [`console.log(\`${parts.join("")}\`);`];
    },
    isNew(values: readonly string[]): string {
      printer.helpers.add("isNew");
      return `isNew([${values.join(", ")}])`;
    },
    escape: "break found;",
    escapeFrom: (block) => ["found: {", ...indented(block), "}"],
    wrap(body: readonly string[], warning: string | undefined, preamble?: string): string[] {
      if (printer.helpers.has("lcm")) printer.helpers.add("gcd");
      if (printer.helpers.has("root")) printer.helpers.add("power");
      const tables = [...printer.tables].map(([table, { name }]) => `const ${name} = [${table.join(", ")}];`);
      const helpers = Object.entries({ ...numberHelpersInJavaScript(), ...HELPERS }).flatMap(([name, code]) =>
        printer.helpers.has(name) ? [code, ""] : [],
      );
      return [
        ...tables,
        ...(tables.length > 0 ? [""] : []),
        ...helpers,
        ...(preamble === undefined ? [] : [preamble, ""]),
        "function search() {",
        ...body,
        "}",
        "",
        "search();",
        ...(warning === undefined ? [] : [`console.error(${JSON.stringify(warning)});`]),
      ];
    },
  };
}
