// Every mapped constraint in every context, through both compilers, against a listing by brute force.
import { describe, expect, test } from "vitest";
import { isMissing } from "../cli/programs.js";
import { type Compiler, currentCompiler, installedCompiler } from "./compilers.js";
import { GLOBAL_CASES, type GlobalCase } from "./global-cases.js";
import { allSolutions } from "./solving.js";

/** Where a call may stand, beside a condition that is free. */
const CONTEXTS: Record<string, (holds: boolean, other: boolean) => boolean> = {
  CALL: (holds) => holds,
  "not (CALL)": (holds) => !holds,
  "OTHER <-> (CALL)": (holds, other) => holds === other,
  "OTHER -> (CALL)": (holds, other) => holds || !other,
  "OTHER <- (CALL)": (holds, other) => !holds || other,
};

interface Trial {
  readonly title: string;
  /** The name of the array that holds its unknowns. */
  readonly array: string;
  readonly text: string;
  readonly expected: readonly string[];
}

function trialOf({ call, ranges, holds }: GlobalCase, context: string, array: string): Trial {
  const all = [...ranges, [0, 1]];
  const assignments = all.reduce<number[][]>(
    (heads, [min, max]) =>
      heads.flatMap((head) => Array.from({ length: max - min + 1 }, (_, up) => [...head, min + up])),
    [[]],
  );
  const item = (place: number): string => `${array}[${place + 1}]`;
  const title = context.replace("CALL", () => call);
  const condition = title
    .replace("OTHER", () => `$${ranges.length} = 1`)
    .replace(/\$(\d)/g, (_, place) => item(Number(place)));
  const bounds = all.map(([min, max], place) => `constraint ${item(place)} in ${min}..${max};`);
  return {
    title,
    array,
    text: `array[1..${all.length}] of var int: ${array}; ${bounds.join(" ")} constraint ${condition};`,
    expected: assignments
      .filter((values) => CONTEXTS[context](holds(values.slice(0, -1)), values.at(-1) === 1))
      .map(String)
      .sort(),
  };
}

// Starting a compiler costs more than any trial, so all go into one model, and each must have a solution.
const TRIALS = GLOBAL_CASES.flatMap((row, rowIndex) =>
  Object.keys(CONTEXTS).map((context, index) => trialOf(row, context, `trial_${rowIndex}_${index}`)),
).filter(({ expected }) => expected.length > 0);

/** Cuts FlatZinc into parts that share no variable. The result gives the part that declares a name. */
function partsOf(flatZinc: string): (name: string) => string {
  const lines = flatZinc.split("\n");
  const variables = new Set(lines.map((line) => /^(?:array .* of )?var [^:]*: (\w+)/.exec(line)?.[1]));
  const variablesIn = lines.map((line) => line.match(/\w+/g)?.filter((word) => variables.has(word)) ?? []);
  const neighbours = new Map<string, string[]>();
  for (const names of variablesIn) {
    for (const name of names) neighbours.set(name, [...(neighbours.get(name) ?? []), ...names]);
  }
  return (start) => {
    const reached = new Set([start]);
    for (const name of reached) for (const other of neighbours.get(name) ?? []) reached.add(other);
    return lines.filter((_, index) => variablesIn[index].every((name) => reached.has(name))).join("\n");
  };
}

describe.for<[string, Compiler]>([
  ["installed", installedCompiler],
  ["current", currentCompiler],
])("the %s compiler", ([name, compile]) => {
  const isSkipped = name === "installed" && isMissing("minizinc");

  test.skipIf(isSkipped)("gives each global its meaning in every context, without a warning", async () => {
    const { flatZinc, messages } = await compile(
      `include "globals.mzn";\n${TRIALS.map(({ text }) => text).join("\n")}`,
    );
    expect(messages).toBe("");
    const partWith = partsOf(flatZinc);
    for (const { title, array, expected } of TRIALS)
      expect.soft(allSolutions(partWith(array)), title).toEqual(expected);
  });
});
