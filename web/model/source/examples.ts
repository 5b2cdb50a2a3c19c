const FILES = import.meta.glob<string>("../../../examples/*.riddle", { query: "?raw", import: "default", eager: true });

/** The text of each bundled model, by the name that `unriddle examples` gives it. */
export const EXAMPLES: ReadonlyMap<string, string> = new Map(
  Object.entries(FILES)
    .map(([path, text]) => [path.replace(/^.*\/|\.riddle$/g, ""), text] as const)
    .sort(([left], [right]) => (left < right ? -1 : 1)),
);

export const FIRST_EXAMPLE = "queens";
