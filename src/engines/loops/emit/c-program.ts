import { fitsWord, isConstant } from "../formulas.js";
import type { Formula, ValueType } from "../plan.js";
import { numberHelpersInC } from "./number-helpers.js";
import { BINDING, bracketed, type Code, Printer } from "./printer.js";
import type { Language, Output } from "./program.js";
import { underlying } from "./schedule.js";
import { stringInC } from "./text.js";

const TYPES: Readonly<Record<ValueType, string>> = { number: "long long", truth: "int", bits: "uint32_t" };

/** In the order that they are printed. They need no library, so that the program links as it is. */
const HELPERS: Readonly<Record<string, string>> = {
  min: "static long long min(long long a, long long b) { return a < b ? a : b; }",
  max: "static long long max(long long a, long long b) { return a > b ? a : b; }",
  modulo: "static long long modulo(long long a, long long b) { return (a % b + b) % b; }",
  floorDivide: "static long long floorDivide(long long a, long long b) { return a / b - (a % b < 0); }",
  bitIndex: `static long long bitIndex(uint32_t bit) {
  int index = 0;
  while (bit >>= 1) index++;
  return index;
}`,
  power: `static long long power(long long base, long long exponent) {
  if (exponent == 0) return 1;
  long long half = power(base, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * base;
}`,
  root: `// The whole part of a root, by Newton's method from above.
static long long root(long long value, long long degree) {
  long long guess = 1;
  for (long long rest = value; rest > 0; rest >>= degree < 60 ? degree : 60) guess *= 2;
  while (value > 0) {
    long long quotient = value;
    for (long long factor = 1; factor < degree && quotient > 0; factor++) quotient /= guess;
    if (quotient >= guess) return guess;
    guess = ((degree - 1) * guess + quotient) / degree;
  }
  return 0;
}`,
  isSquare: "static int isSquare(long long value) { return value >= 0 && root(value, 2) * root(value, 2) == value; }",
  isPrime: `static int isPrime(long long value) {
  for (long long divisor = 2; divisor * divisor <= value; divisor++) {
    if (value % divisor == 0) return 0;
  }
  return value > 1;
}`,
  nextPrime: `// A sieve of Eratosthenes, one stretch of numbers at a time.
static long long nextPrime(long long from, long long last) {
  enum { LENGTH = 65536 };
  static char isComposite[LENGTH];
  static long long start = -LENGTH;
  for (long long value = from < 2 ? 2 : from; value <= last; value++) {
    if (value < start || value >= start + LENGTH) {
      start = value;
      for (int index = 0; index < LENGTH; index++) isComposite[index] = 0;
      for (long long divisor = 2; divisor * divisor < start + LENGTH; divisor++) {
        long long factor = (start + divisor - 1) / divisor;
        long long multiple = (factor < divisor ? divisor : factor) * divisor;
        for (long long index = multiple - start; index < LENGTH; index += divisor) isComposite[index] = 1;
      }
    }
    if (!isComposite[value - start]) return value;
  }
  return last + 1;
}`,
  nextFree: `// The first value that is not blocked. The bits of two words stand for the values from the origin on.
static long long nextFree(long long from, long long origin, uint32_t low, uint32_t high) {
  long long at = from - origin;
  while (at >= 0 && at < 64 && ((at < 32 ? low : high) >> (at & 31)) & 1) at++;
  return origin + at;
}`,
  rank: `// How many entries of an ascending table are less than the value.
static long long rank(long long value, const long long *table, int length) {
  int low = 0;
  for (int high = length; low < high;) {
    int middle = (low + high) / 2;
    if (table[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}`,
  isNew: `// Remembers a row of values, and says whether it is new. The bits of its hash are its path in a tree.
static int isNew(const long long *row, int length) {
  static struct Seen { struct Seen *branch[2]; long long row[]; } *seen;
  uint64_t hash = 0;
  for (int index = 0; index < length; index++) hash = (hash + (uint64_t)row[index]) * 0x9e3779b97f4a7c15u;
  struct Seen **place = &seen;
  for (; *place; place = &(*place)->branch[hash >> 63], hash <<= 1) {
    int same = 0;
    while (same < length && (*place)->row[same] == row[same]) same++;
    if (same == length) return 0;
  }
  *place = calloc(1, sizeof **place + length * sizeof *row);
  if (!*place) {
    fputs("There is no memory left for the solutions seen.\\n", stderr);
    exit(EXIT_FAILURE);
  }
  for (int index = 0; index < length; index++) (*place)->row[index] = row[index];
  return 1;
}`,
};

/** Numbers are `long long`. Plain literals and truths are `int`, so they are widened before they can overflow. */
class CPrinter extends Printer {
  /** A variable that planning has fixed is a literal too, and may meet nothing but other literals. */
  override print(formula: Formula, type: ValueType = formula.type, needed = 0): string {
    const actual = underlying(formula);
    if (actual === formula || !isConstant(actual) || type !== "number") return super.print(formula, type, needed);
    const [text, binding] = this.literal(actual);
    return bracketed([`${text}LL`, binding], needed);
  }

  protected convert(code: Code, type: ValueType): Code {
    if (type === "truth") return [`${bracketed(code, BINDING.sum)} != 0`, BINDING.equality];
    return [`(long long)${bracketed(code, BINDING.prefix)}`, BINDING.prefix];
  }

  protected literal({ type, value }: Formula): Code {
    if (type === "bits") return [`0x${(value >>> 0).toString(16)}u`, BINDING.atom];
    return [String(value), value < 0 ? BINDING.sum : BINDING.atom];
  }

  protected equalitySign(isEqual: boolean): string {
    return isEqual ? "==" : "!=";
  }

  protected override compute(formula: Formula): Code {
    if (formula.operator === "abs") return [`llabs(${this.print(formula.operands[0], "number")})`, BINDING.atom];
    const code = super.compute(formula);
    const mayBeNarrow = formula.operator === "choose" && formula.type === "number" && fitsWord(formula);
    return mayBeNarrow ? this.convert(code, "number") : code;
  }
}

export function c(): Language {
  const printer = new CPrinter();
  return {
    printer,
    declare: (formula) => TYPES[formula.type],
    declareTarget: (value) => `long long target = ${value};`,
    printLine({ line, values }: Output): string[] {
      const format = line.map((part) =>
        typeof part === "string" ? part.replaceAll("%", "%%") : part.names ? "%s" : part.fraction ? "%.17g" : "%lld",
      );
      const slots = line.filter((part) => typeof part !== "string");
      const printed = slots.map(({ names, fraction }, index) => {
        const value = printer.print(values[index], "number");
        if (names) return `(const char *[]){${names.map(stringInC).join(", ")}}[${value}]`;
        if (fraction) return `(${value}) / ${fraction.expression.denominator}.0`;
        return isConstant(values[index]) ? `${value}LL` : value;
      });
      return [`printf(${[stringInC(`${format.join("")}\n`), ...printed].join(", ")});`];
    },
    isNew(values: readonly string[]): string {
      printer.helpers.add("isNew");
      return `isNew((const long long[]){${values.join(", ")}}, ${values.length})`;
    },
    escape: "goto found;",
    escapeFrom: (block) => [...block, "found:;"],
    wrap(body: readonly string[], warning: string | undefined, preamble?: string): string[] {
      if (printer.helpers.has("lcm")) printer.helpers.add("gcd");
      if (printer.helpers.has("isSquare")) printer.helpers.add("root");
      const tables = [...printer.tables].map(([table, { name, type }]) => {
        const entries = table.map((value) => (type === "bits" ? `0x${(value >>> 0).toString(16)}u` : value));
        return `static const ${TYPES[type]} ${name}[] = {${entries.join(", ") || 0}};`;
      });
      const helpers = Object.entries({ ...numberHelpersInC(), ...HELPERS }).flatMap(([name, code]) =>
        printer.helpers.has(name) ? [code, ""] : [],
      );
      return [
        ...["stdint", "stdio", "stdlib"].map((header) => `#include <${header}.h>`),
        "",
        ...(tables.length > 0 ? [...tables, ""] : []),
        ...helpers,
        ...(preamble === undefined ? [] : [preamble, ""]),
        "static void search(void) {",
        ...body,
        "}",
        "",
        "int main(void) {",
        "  search();",
        ...(warning === undefined ? [] : [`  fputs(${stringInC(`${warning}\n`)}, stderr);`]),
        "  return 0;",
        "}",
      ];
    },
  };
}
