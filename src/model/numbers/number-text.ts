// A solution's fractions reach whoever prints them as their nearest numbers.

/** The ever closer fractions that the continued fraction of `numerator / denominator` gives, for positive terms. */
export function* convergents(numerator: bigint, denominator: bigint): Generator<[bigint, bigint]> {
  let earlier: [bigint, bigint] = [0n, 1n];
  let latest: [bigint, bigint] = [1n, 0n];
  for (let [rest, divisor] = [numerator, denominator]; divisor > 0n; [rest, divisor] = [divisor, rest % divisor]) {
    const term = rest / divisor;
    [earlier, latest] = [latest, [term * latest[0] + earlier[0], term * latest[1] + earlier[1]]];
    yield latest;
  }
}

/**
 * A number for people: `7.75` where a decimal is exact, and else `1/3`. Of the decimal and the simplest fraction that have
 * `value` as their nearest number, the one with fewer digits is taken to be meant.
 */
export function numberText(value: number): string {
  if (Number.isInteger(value) || !Number.isFinite(value)) return String(value);
  if (value < 0) return `-${numberText(-value)}`;
  const [digits, exponent] = String(value).split("e");
  const decimal = exponent ? `0.${"0".repeat(-Number(exponent) - 1)}${digits.replace(".", "")}` : digits;
  const length = digits.replace(/^[0.]+|\./g, "").length;
  // No other fraction of a few digits is so close to a short decimal.
  if (length < 8) return decimal;
  let scale = 1;
  while (!Number.isInteger(value * scale)) scale *= 2;
  for (const [numerator, denominator] of convergents(BigInt(value * scale), BigInt(scale))) {
    const fraction = `${numerator}/${denominator}`;
    if (fraction.length > length) break;
    if (Number(numerator) / Number(denominator) !== value) continue;
    return 10n ** BigInt(decimal.length - decimal.indexOf(".") - 1) % denominator === 0n ? decimal : fraction;
  }
  return decimal;
}
