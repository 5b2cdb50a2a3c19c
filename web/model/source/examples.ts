import { type Input, NO_DATA } from "../input.js";

const FILES = import.meta.glob<string>("../../../examples/*.{riddle,csv}", {
  query: "?raw",
  import: "default",
  eager: true,
});

function inputAt(path: string): Input {
  const dataPath = path.replace(/riddle$/, "csv");
  if (!(dataPath in FILES)) return { text: FILES[path], data: NO_DATA };
  const file = { name: dataPath.replace(/^.*\//, ""), bytes: new Blob([FILES[dataPath]]) };
  return { text: FILES[path], data: { revision: file.name, files: [file] } };
}

/** Each bundled model, by the name that `unriddle examples` gives it. A CSV file of the same name is its data. */
export const EXAMPLES: ReadonlyMap<string, Input> = new Map(
  Object.keys(FILES)
    .filter((path) => path.endsWith(".riddle"))
    .map((path) => [path.replace(/^.*\/|\.riddle$/g, ""), inputAt(path)] as const)
    .sort(([left], [right]) => (left < right ? -1 : 1)),
);

export const FIRST_EXAMPLE = "queens";
