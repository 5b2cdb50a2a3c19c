import type { NodeId } from "../model/problem.js";

/** Writes each way to choose a value for every input into `values`, until one passes a test. Says whether one did. */
export function someAssignment(
  inputs: readonly NodeId[],
  choices: readonly (readonly number[])[],
  values: Float64Array,
  test: () => boolean,
): boolean {
  const count = countAssignments(choices);
  for (let assignment = 0; assignment < count; assignment++) {
    for (let index = 0, rest = assignment; index < inputs.length; index++) {
      values[inputs[index]] = choices[index][rest % choices[index].length];
      rest = Math.floor(rest / choices[index].length);
    }
    if (test()) return true;
  }
  return false;
}

export function countAssignments(choices: readonly (readonly number[])[]): number {
  return choices.reduce((product, values) => product * values.length, 1);
}
