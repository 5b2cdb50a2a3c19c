import { type Choice, type Expression, type Model, ModelError, type Shown, trace } from "unriddle";
import { present, type Section } from "unriddle/data";
import { queensOf } from "../drawing/shapes.js";
import type { Drawing, Found } from "./messages.js";
import { queensIn } from "./queens.js";

/** More colours than this could not be told apart. */
const MOST_COLOURS = 16;

const queensByModel = new WeakMap<Model, string | undefined>();

/** The model is only searched if its solution could be one of queens. */
function queensAmong(sections: readonly Section[], model: Model): string | undefined {
  const isLikely = sections.some((section) => section.kind === "list" && queensOf(section.arrays[0].cells));
  try {
    if (isLikely && !queensByModel.has(model)) queensByModel.set(model, queensIn(trace(model)));
  } catch (error) {
    // Backtracking refuses some models that other engines solve.
    if (!(error instanceof ModelError)) throw error;
  }
  return queensByModel.get(model);
}

export function draw(model: Model, solution: Found): Drawing {
  const leaves = (Object.keys(solution).map((name) => model.lookup<Shown>(name)) as unknown[]).flat(Infinity);
  const enums = new Set((leaves as (Expression | Choice)[]).map((leaf) => ("names" in leaf ? leaf.names : undefined)));
  const colours = new Map<string, number>();
  let used = 0;
  for (const members of enums) {
    // Members such as "+" and "|" are a drawing already.
    if (!members || members.length > MOST_COLOURS || !members.some((member) => /[\p{L}\p{N}]/u.test(member))) continue;
    // The first member tends to be the idle one, such as `off` or `none`, and colour 0 is grey.
    for (const [position, member] of members.entries()) {
      if (!colours.has(member)) colours.set(member, position === 0 ? 0 : ++used);
    }
  }
  const sections = present(model, solution);
  return { sections, colours, queens: queensAmong(sections, model) };
}
