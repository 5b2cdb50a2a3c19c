// The functions of number theory, as printed programs define them.

const SIEVE = "// Small numbers are sieved a block at a time. Each divisor up to the root comes with its cofactor.";

/** What a divisor and its cofactor add, by function. */
const PAIRS: Readonly<Record<string, string>> = {
  divisorCount: "divisor < cofactor ? 2 : 1",
  divisorSum: "divisor < cofactor ? divisor + cofactor : divisor",
};

function forDivisors(write: (name: string, pair: string) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(PAIRS).map(([name, pair]) => [name, `${SIEVE}\n${write(name, pair)}`]));
}

/** `lcm` needs `gcd`. */
export function numberHelpersInJavaScript(): Record<string, string> {
  return {
    gcd: `function gcd(a, b) {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}`,
    lcm: `function lcm(a, b) {
  return a === 0 ? 0 : Math.abs((a / gcd(a, b)) * b);
}`,
    ...forDivisors(
      (name, pair) => `const ${name}Blocks = [];
function ${name}(value) {
  const isSmall = value < 2 ** 25;
  const length = isSmall ? 2 ** 15 : 1;
  const block = Math.floor(value / length);
  let totals = isSmall ? ${name}Blocks[block] : undefined;
  if (!totals) {
    const start = block * length;
    totals = isSmall ? new Uint32Array(length) : [0];
    for (let divisor = 1; divisor * divisor < start + length; divisor++) {
      for (let cofactor = Math.max(divisor, Math.ceil(start / divisor)); divisor * cofactor < start + length; cofactor++)
        totals[divisor * cofactor - start] += ${pair};
    }
    if (isSmall) ${name}Blocks[block] = totals;
  }
  return totals[value % length];
}`,
    ),
  };
}

/** `lcm` needs `gcd`. */
export function numberHelpersInC(): Record<string, string> {
  return {
    gcd: "static long long gcd(long long a, long long b) { return b == 0 ? llabs(a) : gcd(b, a % b); }",
    lcm: "static long long lcm(long long a, long long b) { return a == 0 ? 0 : llabs(a / gcd(a, b) * b); }",
    ...forDivisors(
      (name, pair) => `static long long ${name}(long long value) {
  enum { LENGTH = 1 << 15, BLOCKS = 1 << 10 };
  static uint32_t *blocks[BLOCKS];
  long long block = value / LENGTH, start = block * LENGTH, total = 0;
  if (block < BLOCKS && !blocks[block] && (blocks[block] = calloc(LENGTH, sizeof **blocks))) {
    for (long long divisor = 1; divisor * divisor < start + LENGTH; divisor++) {
      long long least = (start + divisor - 1) / divisor;
      for (long long cofactor = least < divisor ? divisor : least; divisor * cofactor < start + LENGTH; cofactor++)
        blocks[block][divisor * cofactor - start] += ${pair};
    }
  }
  if (block < BLOCKS && blocks[block]) return blocks[block][value - start];
  for (long long divisor = 1; divisor * divisor <= value; divisor++) {
    long long cofactor = value / divisor;
    if (divisor * cofactor == value) total += ${pair};
  }
  return total;
}`,
    ),
  };
}
