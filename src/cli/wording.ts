// Figures as people read them. `Intl` would do, but loading its data takes longer than solving a small model.

/** A count such as `1234567` as "1,234,567". */
export function grouped(value: number | bigint): string {
  const digits = String(value);
  const groups: string[] = [];
  for (let end = digits.length; end > 0; end -= 3) groups.push(digits.slice(Math.max(0, end - 3), end));
  return groups.reverse().join(",");
}

/** "1 solution", "2,500 solutions". */
export function counted(value: number | bigint, noun: string): string {
  return `${grouped(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;
}

/** A share as "27%" or "0.35%": two digits, rounded up so that no gap looks smaller than it is. */
export function percent(share: number): string {
  const unit = Math.min(1, 10 ** (Math.floor(Math.log10(100 * share || 1)) - 1));
  return `${Number((Math.ceil((100 * share) / unit - 1e-9) * unit).toPrecision(3))}%`;
}

const UNITS: readonly (readonly [name: string, seconds: number])[] = [
  ["years", 365 * 86_400],
  ["days", 86_400],
  ["h", 3600],
  ["min", 60],
];

/** A time in the largest unit of which it has two: "90 s", "3 h". */
export function roughly(seconds: number): string {
  const [name, unit] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
  return seconds / unit > 1000 ? `over 1,000 ${name}` : `${Math.max(1, Math.round(seconds / unit))} ${name}`;
}
