// Symmetry: splits a count into a few cases, each of which stands for several like it. The rule that gains most goes first.

import { appendTo } from "../../model/multimap.js";
import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Reduction } from "../loops/plan.js";
import { condense } from "../loops/planning/notes.js";
import { Automorphisms } from "./automorphisms.js";
import { Branch } from "./branch.js";
import type { Case } from "./case.js";
import { Drawing } from "./drawing.js";
import { byChoices, byLeast, bySorting, type Scene, type Split } from "./rules.js";

/** Each case is planned and compiled by itself. */
export const MOST_CASES = 16;
/** Several cases in place of one must divide its work by this much, and it must be this much of all the work. */
const LEAST_GAIN = 1.4;
const LEAST_SHARE = 0.15;
/** Fewer values save work at once, and a comparison only when both of its sides are known. */
const WORTH_OF_ORDER = 0.6;
/** Below this many values, ties are too common for sorting to pay. */
const LEAST_SORTED_WIDTH = 6;
/** A proposal that fails has used a search, and its like will fail too. */
const MOST_PROPOSALS = 4;

export interface Symmetry {
  /** Their counts, each times its multiple, add up to the problem's. */
  readonly cases: readonly Case[];
  /** One case that stands for the whole by itself, and compares no variables: as far as the steps went without either. */
  readonly trunk: Case;
  /** Each step, in the user's words. */
  readonly texts: readonly string[];
}

/** What a rule would gain, if the vertices that look alike are. */
interface Proposal {
  readonly gain: number;
  readonly width: number;
  /** Whether it leaves one choice. That makes no further case, and spoils none of the symmetry that is left. */
  readonly isFree?: boolean;
  readonly verify: () => Steps<Split | undefined>;
}

/** Whether a variable differs from each of its fellows in every solution. */
function isApart({ drawing, branch }: Scene, variable: NodeId, fellows: readonly NodeId[]): boolean {
  const { problem, valueAt, variableAt } = drawing.choices;
  const stated = problem.constraints.flatMap(({ node }) => {
    const { kind, operands } = problem.nodes[node];
    return (kind === "allDifferent" || kind === "notEqual") && operands.includes(variable) ? operands : [];
  });
  // For each of its values: the variables that cannot have it too.
  const barred = branch.choicesOf(variable).map((choice) => {
    const alike = drawing.rivalsOf(choice).filter((rival) => valueAt[rival] === valueAt[choice]);
    return new Set(alike.map((rival) => variableAt[rival]));
  });
  const isBarred = (fellow: NodeId): boolean => barred.length > 0 && barred.every((set) => set.has(fellow));
  return fellows.every((fellow) => fellow === variable || stated.includes(fellow) || isBarred(fellow));
}

function choiceProposals(scene: Scene, room: number): Proposal[] {
  const { drawing, branch, colouring } = scene;
  return drawing.decisions.flatMap((decision) => {
    const open = branch.openAmong(decision.choices);
    const sizes = new Map<number, number>();
    for (const choice of open) {
      const hash = colouring.hashes[drawing.vertexOf(choice)];
      sizes.set(hash, (sizes.get(hash) ?? 0) + 1);
    }
    const gain = open.length / sizes.size;
    if (!(gain >= LEAST_GAIN) || new Set(sizes.values()).size > room) return [];
    return [{ gain, width: open.length, isFree: sizes.size === 1, verify: () => byChoices(scene, decision) }];
  });
}

function orderProposals(scene: Scene, room: number): Proposal[] {
  const { drawing, branch, colouring } = scene;
  const classes = new Map<number, NodeId[]>();
  for (const variable of drawing.subjects) {
    const hash = colouring.hashes[variable];
    appendTo(classes, hash, variable);
  }
  return [...classes.values()].flatMap((fellows): Proposal[] => {
    const [first] = fellows;
    const width = branch.sizeOf(first);
    if (fellows.length < 2 || width < 2) return [];
    if (isApart(scene, first, fellows))
      return [{ gain: WORTH_OF_ORDER * fellows.length, width, verify: () => byLeast(scene, first, fellows) }];
    if (room < 2 || width < LEAST_SORTED_WIDTH) return [];
    return [{ gain: 1, width, verify: () => bySorting(scene, fellows, room) }];
  });
}

/** Of like gains, that of the narrower variable is the surer, and is quicker to verify. */
function meritOf({ gain, width }: Proposal): number {
  return gain / width ** 0.1;
}

function pays({ branches }: Split, whole: Branch, room: number): boolean {
  const weight = branches.reduce((total, branch) => total + branch.weight, 0);
  return branches.length === 1 || (branches.length <= room && LEAST_GAIN * weight <= whole.weight);
}

/** The best split of a branch into at most `room`. */
function* splitOf(
  drawing: Drawing,
  automorphisms: Automorphisms,
  branch: Branch,
  room: number,
): Steps<Split | undefined> {
  const scene = { drawing, automorphisms, branch, colouring: yield* automorphisms.colouring(branch.colours) };
  const byValue = { ...scene, colouring: yield* automorphisms.colouring(branch.coloursByValue()) };
  const proposals = [...choiceProposals(scene, room), ...orderProposals(byValue, room)].sort(
    (one, other) => Number(other.isFree ?? false) - Number(one.isFree ?? false) || meritOf(other) - meritOf(one),
  );
  for (const { verify } of proposals.slice(0, MOST_PROPOSALS)) {
    const split = automorphisms.isSpent ? undefined : yield* verify();
    if (split && pays(split, branch, room)) return split;
  }
  return undefined;
}

export function describeSymmetry({ texts }: Symmetry): Reduction[] {
  return condense(texts.map((text) => ({ rule: "symmetry", subject: text, text })));
}

/** Undefined if no symmetry that helps is found. */
export function* findSymmetry(presolved: Presolved, mostCases: number = MOST_CASES): Steps<Symmetry | undefined> {
  const drawing = yield* Drawing.of(presolved);
  if (!drawing) return undefined;
  const automorphisms = new Automorphisms(drawing.graph);
  const waiting = [new Branch(drawing)];
  const done: Branch[] = [];
  const texts = new Set<string>();
  let [trunk] = waiting;
  let isForked = false;
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    const others = [...waiting, ...done];
    isForked ||= others.length > 0 || branch.relations.length > 0;
    if (!isForked) trunk = branch;
    const whole = others.reduce((total, { weight }) => total + weight, branch.weight);
    const room = branch.weight < LEAST_SHARE * whole ? 1 : mostCases - others.length;
    const split = automorphisms.isSpent ? undefined : yield* splitOf(drawing, automorphisms, branch, room);
    if (split) texts.add(split.text);
    else done.push(branch);
    waiting.push(...(split?.branches.filter(({ times }) => times > 0n) ?? []));
    waiting.sort((one, other) => one.weight - other.weight);
  }
  const whole = done.reduce((total, { weight }) => total + weight, 0);
  const caseOf = ({ ranges, relations, times, weight }: Branch): Case => ({
    ranges,
    relations,
    times,
    // A product of a thousand shares rounds to nothing.
    weight: weight / whole || 1 / done.length,
  });
  return texts.size > 0
    ? { cases: done.map(caseOf), trunk: { ...caseOf(trunk), weight: 1 }, texts: [...texts] }
    : undefined;
}

/** Looks for a problem's symmetry once for all the engines that race to count it. Each that asks takes the work further. */
export class SymmetryFinder {
  readonly presolved: Presolved;
  /** By the most cases that were asked for. */
  private readonly searches: Map<number, Steps<Symmetry | undefined>> = new Map();
  private readonly found: Map<number, Symmetry | undefined> = new Map();

  constructor(presolved: Presolved) {
    this.presolved = presolved;
  }

  /** Whatever has been found so far. */
  get known(): Symmetry | undefined {
    return [...this.found.values()].find((symmetry) => symmetry !== undefined);
  }

  *find(mostCases: number = MOST_CASES): Steps<Symmetry | undefined> {
    const search = this.searches.get(mostCases) ?? findSymmetry(this.presolved, mostCases);
    this.searches.set(mostCases, search);
    while (!this.found.has(mostCases)) {
      const step = search.next();
      if (step.done) this.found.set(mostCases, step.value);
      else yield;
    }
    return this.found.get(mostCases);
  }
}
