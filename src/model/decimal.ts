/**
 * The decimal that `text` spells, as a numerator and a power of ten; undefined if either is past 2^53 − 1. The text is a
 * number as JavaScript prints one.
 */
export function decimalOf(text: string): [numerator: number, denominator: number] | undefined {
  const [digits, exponent = 0] = text.split("e");
  const [whole, places = ""] = digits.split(".");
  const parts: [number, number] = [Number(whole + places) + 0, Number(`1e${places.length - Number(exponent)}`)];
  return parts.every(Number.isSafeInteger) ? parts : undefined;
}
