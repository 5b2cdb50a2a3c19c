import type { Cell, Drawing } from "../solver/messages.js";

/** Hues in the order of use, each far from those before it. */
const HUES: readonly number[] = [90, 240, 310, 150, 25, 195, 55, 275, 120, 350, 215, 170];

/** A member that is called red must not be drawn in blue. */
const NAMED_HUES: ReadonlyMap<string, number> = new Map(
  Object.entries({ red: 25, orange: 60, yellow: 100, green: 145, blue: 250, purple: 305, pink: 350 }),
);

/** The attributes that colour an element. Its text still says the value, so the colour only helps the eye. */
export interface Tint {
  readonly "data-tint"?: "hue" | "grey" | "true" | "false";
  readonly style?: Record<string, string | number>;
}

function ofHue(hue: number): Tint {
  return { "data-tint": "hue", style: { "--hue": hue } };
}

export function nthTint(index: number): Tint {
  return ofHue(HUES[index % HUES.length]);
}

export function tintOf(cell: Cell, colours: Drawing["colours"]): Tint {
  if (typeof cell === "boolean") return { "data-tint": cell ? "true" : "false" };
  const colour = typeof cell === "string" ? colours.get(cell) : undefined;
  if (colour === undefined) return {};
  const named = NAMED_HUES.get(String(cell).toLowerCase());
  if (named !== undefined) return ofHue(named);
  return colour === 0 ? { "data-tint": "grey" } : nthTint(colour - 1);
}
