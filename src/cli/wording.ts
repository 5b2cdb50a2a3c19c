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
