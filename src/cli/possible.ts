import type { Command } from "commander";
import { possibleAsync, type Value } from "../index.js";
import { shownBy } from "../model/compile.js";
import { numberText } from "../model/numbers/number-text.js";
import { itemName, outlineOf, type Shape } from "../presentation/outline.js";
import { oneLine } from "../text/errors.js";
import { addSearchFlags, type SearchFlags } from "./flags.js";
import { addModelArguments, type ModelFlags, readModel } from "./model-file.js";
import { Run } from "./run.js";
import { note } from "./terminal.js";

export function addPossibleCommand(program: Command): void {
  const command = program.command("possible").description("list the values that each unknown can have");
  addSearchFlags(addModelArguments(command)).action(async (file: string, flags: ModelFlags & SearchFlags) => {
    const model = await readModel(file, flags);
    if (model.objective || model.hasPreferences)
      note("note: possible ignores the objective, and draws on every solution");
    const run = new Run(flags);
    const result = await possibleAsync(model, run.options);
    const { status, possible } = result;
    if (!flags.json && status !== "unsatisfiable") {
      for (const [name, shape] of outlineOf(shownBy(model, undefined), model.axes).entries) {
        for (const line of linesOf(name, shape, possible[name])) await run.output.line(oneLine(line));
      }
    }
    const summary = status === "stopped" ? "These values are possible; there may be more." : undefined;
    await run.finish(result, { possible }, status === "unsatisfiable" ? "No solution." : summary);
  });
}

/** A line for each shown expression, under the indices that the model gave it. */
function* linesOf(name: string, shape: Shape, found: Value[]): Iterable<string> {
  if (typeof shape === "number") yield `${name} in {${inRuns(found).join(", ")}}`;
  else {
    for (const [place, item] of shape.items.entries())
      yield* linesOf(itemName(name, shape, place), item, found[place] as Value[]);
  }
}

/** Three or more whole numbers in a row are written as a range. */
function inRuns(values: readonly Value[]): string[] {
  const runs: string[] = [];
  for (let first = 0, last = 0; first < values.length; first = ++last) {
    const start = values[first];
    if (typeof start === "number" && Number.isInteger(start))
      while (values[last + 1] === start + (last + 1 - first)) last++;
    runs.push(
      last - first >= 2
        ? `${start}..${values[last]}`
        : values
            .slice(first, last + 1)
            .map((value) => (typeof value === "number" ? numberText(value) : value))
            .join(", "),
    );
  }
  return runs;
}
