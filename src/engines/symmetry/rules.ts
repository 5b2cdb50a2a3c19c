// The three ways to split a case by a symmetry. Each gives cases whose counts, times their multiples, add up to the
// count of the case that was split, for a reason that its comment gives. None needs the whole group to be known.
import { printDomain } from "../../evaluation/print.js";
import { domainOf } from "../../model/domain.js";
import { appendTo } from "../../model/multimap.js";
import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Choice } from "../choices/choices.js";
import { listed } from "../loops/planning/notes.js";
import type { Automorphisms, Colouring } from "./automorphisms.js";
import type { Branch } from "./branch.js";
import type { Relation } from "./case.js";
import type { Decision, Drawing } from "./drawing.js";
import type { Permutation } from "./graph.js";

export interface Split {
  readonly branches: readonly Branch[];
  /** In the user's words. */
  readonly text: string;
}

/** What a rule works on: one case, and its colouring. */
export interface Scene {
  readonly drawing: Drawing;
  readonly automorphisms: Automorphisms;
  readonly branch: Branch;
  readonly colouring: Colouring;
}

function namesOf({ drawing }: Scene, variables: readonly NodeId[]): string[] {
  return variables.map((variable) => drawing.choices.problem.variables[variable].name);
}

/** Choices as a condition: `x in 1..4`, or `one of x = 1 and y = 1`. */
function phraseOf({ drawing }: Scene, choices: readonly Choice[]): string {
  const { variableAt, valueAt, problem } = drawing.choices;
  const phrases = [...new Set(choices.map((choice) => variableAt[choice]))].map((variable) => {
    const values = choices.filter((choice) => variableAt[choice] === variable).map((choice) => valueAt[choice]);
    const { name, members } = problem.variables[variable];
    return values.length === 1
      ? `${name} = ${members?.[values[0]] ?? values[0]}`
      : `${name} in ${printDomain(domainOf(values), members)}`;
  });
  return phrases.length === 1 ? phrases[0] : `one of ${listed(phrases)}`;
}

/** If a symmetry that keeps a decision takes one of its choices to another, the two have equally many solutions. */
export function* byChoices(scene: Scene, decision: Decision): Steps<Split | undefined> {
  const { drawing, automorphisms, branch } = scene;
  const colouring = yield* automorphisms.fixing(scene.colouring, decision.vertex);
  const open = branch.openAmong(decision.choices);
  const leadersBySize = new Map<number, Choice[]>();
  const generators: Permutation[] = [];
  for (let left = open; left.length > 0; ) {
    const vertices = left.map((choice) => drawing.vertexOf(choice));
    const orbit = yield* automorphisms.orbit(colouring, vertices[0], vertices, generators);
    const rest = left.filter((_, index) => !orbit.has(vertices[index]));
    const size = left.length - rest.length;
    appendTo(leadersBySize, size, left[0]);
    left = rest;
  }
  const classes = [...leadersBySize].sort(([one], [other]) => other - one);
  if (classes[0][0] === 1) return undefined;
  const phrases = classes.map(
    ([size, leaders]) => `${phraseOf(scene, leaders)} (${size === 1 ? "once" : `${size} times`})`,
  );
  const variable = drawing.choices.problem.variables.at(decision.vertex);
  const subject = variable ? `values of ${variable.name}` : "alternatives";
  return {
    branches: classes.map(([size, leaders]) => branch.fork(size, leaders.length / open.length).keep(open, leaders)),
    text: `${subject} that a symmetry exchanges have equally many solutions, so a count takes ${listed(phrases)}`,
  };
}

/**
 * If symmetries move a variable to each place of a set whose values all differ, each is the least equally often.
 * The colouring must keep values, and `variable` must differ from every other of `fellows`.
 */
export function* byLeast(scene: Scene, variable: NodeId, fellows: readonly NodeId[]): Steps<Split | undefined> {
  const [, ...others] = yield* scene.automorphisms.orbit(scene.colouring, variable, fellows);
  if (others.length === 0 || !others.every((other) => fellows.includes(other))) return undefined;
  const size = others.length + 1;
  const relations = others.map((other): Relation => [variable, "less", other]);
  const names = namesOf(scene, [variable, ...others.sort((left, right) => left - right)]);
  return {
    branches: [scene.branch.fork(size, 1 / size).relate(relations, [[variable], others])],
    text: `${listed(names)} differ and can trade places, so a count takes ${names[0]} as the least (${size} times)`,
  };
}

/** Whether the variables can be put in any order: swaps of neighbours make up every one. */
function* areInterchangeable({ automorphisms, colouring }: Scene, variables: readonly NodeId[]): Steps<boolean> {
  for (let index = variables.length - 1; index > 0; index--) {
    const swapped = variables.toSpliced(index - 1, 2, variables[index], variables[index - 1]);
    if (!(yield* automorphisms.find(colouring, variables, swapped))) return false;
  }
  return true;
}

/**
 * Variables that can be put in any order are taken in ascending order, with a case for each pattern of ties. It stands
 * for as many solutions as its values have arrangements. The colouring must keep values.
 */
export function* bySorting(scene: Scene, fellows: readonly NodeId[], mostCases: number): Steps<Split | undefined> {
  const sorted = [fellows[0]];
  for (const fellow of fellows.slice(1)) {
    if (2 ** sorted.length > mostCases || scene.automorphisms.isSpent) break;
    if (yield* areInterchangeable(scene, [...sorted, fellow])) sorted.push(fellow);
  }
  if (sorted.length === 1) return undefined;
  const width = scene.branch.sizeOf(sorted[0]);
  const branches = Array.from({ length: 2 ** (sorted.length - 1) }, (_, ties) => {
    const relations = sorted
      .slice(1)
      .map((next, index): Relation => [sorted[index], (ties >> index) & 1 ? "equal" : "less", next]);
    let [arrangements, share, run, distinct] = [1, 1, 1, 1];
    for (const [index, [, kind]] of relations.entries()) {
      run = kind === "equal" ? run + 1 : 1;
      arrangements = (arrangements * (index + 2)) / run;
      share /= kind === "equal" ? width : ++distinct;
    }
    const singles = sorted.map((variable) => [variable]);
    return scene.branch.fork(arrangements, share).relate(relations, singles);
  });
  const names = namesOf(scene, sorted);
  return {
    branches,
    text: `${listed(names)} are interchangeable, so a count takes ${names.join(" <= ")}, once for each arrangement of their values`,
  };
}
