// The library's ways to show a solution. They take it as `solve` gives it, and so work on one that was saved or sent.
import { describeValue, ModelError } from "../model/errors.js";
import { Model } from "../model/model.js";
import type { Value } from "../model/shown.js";
import { valueReader } from "./cells.js";
import { csvForm } from "./csv.js";
import { fill } from "./form.js";
import { itemName, type Outline, outlineOf, type Shape } from "./outline.js";
import { type Overview, overviewOf } from "./overview.js";
import { type Section, sectionsOf } from "./sections.js";
import { layOut } from "./text.js";

type Named = Readonly<Record<string, Value>>;

/** A model's aim, and the values that its solutions hold: enough to build a form for it. */
export function overview(model: Model): Overview {
  return overviewOf(model, outlineFor(model, model?.shown && Object.fromEntries(model.shown)));
}

/** A solution as labelled lists, tables, routes and schedules: plain data, to draw in any way. */
export function present(model: Model, solution: Named): Section[] {
  const outline = outlineFor(model, solution);
  return sectionsOf(outline, solutionReader(outline)(solution));
}

/** A solution as `unriddle solve` prints it, without a last line break. */
export function formatSolution(model: Model, solution: Named): string {
  return layOut(present(model, solution));
}

/** What `--csv` prints for one solution, or for a listing of them. */
export function formatCsv(model: Model, solutions: Named | Iterable<Named>): string {
  const isOne = !(Symbol.iterator in Object(solutions));
  const all = isOne ? [solutions as Named] : [...(solutions as Iterable<Named>)];
  const outline = outlineFor(model, all.length > 0 ? all[0] : model?.shown && Object.fromEntries(model.shown));
  const [form, read] = [csvForm(outline, isOne), solutionReader(outline)];
  return form.heading + all.map((solution) => fill(form, read(solution))).join("");
}

/** A solution may hold any of the names that `lookup` finds. */
function outlineFor(model: Model, solution: unknown): Outline {
  if (!(model instanceof Model)) throw new ModelError(`expected a Model, but got ${describeValue(model)}`);
  const names = Object.keys(checked(solution));
  const stray = names.find((name) => !model.named.has(name));
  if (stray !== undefined)
    throw new ModelError(
      `the model has nothing named ${describeValue(stray)}; show each value under its declared name`,
    );
  const shown = Object.fromEntries(names.map((name) => [name, model.lookup(name)]));
  return outlineOf(shown, model.axes, model);
}

function checked(solution: unknown): Named {
  if (typeof solution === "object" && solution !== null && !Array.isArray(solution)) return solution as Named;
  throw new ModelError(`expected a solution, as an object of names and values, but got ${describeValue(solution)}`);
}

/** The way back from a solution to the integers that an engine gave for it. */
function solutionReader({ entries, leaves }: Outline): (solution: Named) => Float64Array {
  const values = new Float64Array(leaves.length);
  const integerOf = valueReader();
  const read = (shape: Shape, given: unknown, nameOf: () => string): void => {
    if (typeof shape === "number") {
      values[shape] = integerOf(leaves[shape], given);
      if (!Number.isNaN(values[shape])) return;
    } else if (Array.isArray(given) && given.length === shape.items.length) {
      for (const [place, item] of shape.items.entries())
        read(item, given[place], () => itemName(nameOf(), shape, place));
      return;
    }
    const wanted = typeof shape === "number" ? "" : `; it has ${shape.items.length} items`;
    throw new ModelError(`this is no solution of the model: ${nameOf()} cannot be ${describeValue(given)}${wanted}`);
  };
  return (solution) => {
    for (const [name, shape] of entries) read(shape, checked(solution)[name], () => name);
    return values;
  };
}
