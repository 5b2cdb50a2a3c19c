/** The number from `min` to `max` that is nearest to `value`; `min`, if that is above `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}
