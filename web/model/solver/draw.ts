import type { Choice, Expression, Model, Shown } from "unriddle";
import { present } from "unriddle/data";
import type { Drawing, Found } from "./messages.js";

/** More colours than this could not be told apart. */
const MOST_COLOURS = 16;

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
  return { sections: present(model, solution), colours };
}
