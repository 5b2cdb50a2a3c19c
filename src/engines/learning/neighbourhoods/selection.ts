// The ways to choose which variables of a solution are set free.

import type { Random } from "../../../model/numbers/random.js";
import type { NodeId } from "../../../model/problem.js";
import type { Fixing } from "./fixing.js";
import type { Structure } from "./structure.js";

/** The variables that are being chosen. Only those of `candidates` count towards its size. */
export class Selection {
  readonly structure: Structure;
  readonly random: Random;
  /** The solution: the value of each variable, and what each term of the cost adds to its least. */
  values: ArrayLike<number> = [];
  excesses: readonly number[] = [];
  candidates: readonly NodeId[] = [];
  readonly chosen: NodeId[] = [];
  readonly isChosen: Uint8Array;
  work = 0;
  private readonly isCandidate: Uint8Array;
  private room = 0;

  constructor(structure: Structure, random: Random) {
    this.structure = structure;
    this.random = random;
    this.isChosen = new Uint8Array(structure.isQuantity.length);
    this.isCandidate = new Uint8Array(structure.isQuantity.length);
  }

  get isFull(): boolean {
    return this.room <= 0;
  }

  /** Chooses about `size` of the candidates, by `select` for as long as that finds more. */
  fill(candidates: readonly NodeId[], size: number, select: Select): void {
    this.isChosen.fill(0);
    this.isCandidate.fill(0);
    for (const variable of candidates) this.isCandidate[variable] = 1;
    this.chosen.length = 0;
    this.candidates = candidates;
    this.room = Math.min(size, candidates.length);
    for (let failures = 0; !this.isFull && failures < 20 + size; ) {
      const { room } = this;
      select(this);
      if (this.room < room) continue;
      failures++;
      this.add(this.pick(candidates));
    }
    this.work += 2 * candidates.length;
  }

  add(variable: NodeId): void {
    this.work += 2;
    if (this.isChosen[variable] !== 0 || this.isFull) return;
    this.isChosen[variable] = 1;
    if (this.isCandidate[variable] === 0) return;
    this.chosen.push(variable);
    this.room--;
  }

  /** Adds up to `most` of some variables, in a row from a random one. */
  addAll(variables: readonly NodeId[], most = Infinity): void {
    const first = this.random.below(variables.length);
    const { room } = this;
    for (let step = 0; step < variables.length && !this.isFull && room - this.room < most; step++)
      this.add(variables[(first + step) % variables.length]);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.random.below(items.length)];
  }

  /** One that is chosen already, or any candidate to begin with. */
  seed(): NodeId {
    if (this.chosen.length === 0) this.add(this.pick(this.candidates));
    return this.pick(this.chosen);
  }

  holdersOf(value: number): NodeId[] {
    this.work += this.candidates.length;
    return this.candidates.filter((variable) => this.values[variable] === value);
  }
}

/** Adds some variables. It is called until there are enough. */
export type Select = (selection: Selection) => void;

function atRandom(selection: Selection): void {
  selection.add(selection.pick(selection.candidates));
}

/** Variables that are declared together tend to belong together. */
function inARow(selection: Selection): void {
  selection.addAll(selection.candidates, 1 + selection.random.below(selection.candidates.length));
}

/** Spreads a little through one constraint of a chosen variable, the smaller of two. */
function alongConstraints(selection: Selection): void {
  const { scopes, scopesOf } = selection.structure;
  const own = scopesOf[selection.seed()];
  if (own.length === 0) return;
  const [one, other] = [scopes[selection.pick(own)], scopes[selection.pick(own)]];
  selection.addAll(one.length < other.length ? one : other, 3);
}

/** All the variables of a constraint of a chosen variable. */
function byWholeConstraints(selection: Selection): void {
  const { scopes, scopesOf } = selection.structure;
  const own = scopesOf[selection.seed()];
  if (own.length > 0) selection.addAll(scopes[selection.pick(own)]);
}

/** Constraints that are stated one after another are often about neighbouring days or places. */
function byConstraintsInARow(selection: Selection): void {
  const { scopes, scopesOf } = selection.structure;
  const first = selection.pick(scopesOf[selection.pick(selection.candidates)]) ?? 0;
  for (let index = first; index < scopes.length && !selection.isFull; index++) selection.addAll(scopes[index]);
}

/** Everything in one bin, at one table or on one machine. */
function byValue(selection: Selection): void {
  selection.addAll(selection.holdersOf(selection.values[selection.pick(selection.candidates)]));
}

/** Around the terms that cost most more than they need. */
function byCost(selection: Selection): void {
  const { excesses, random, structure } = selection;
  if (selection.chosen.length > 0 && random.below(4) > 0) {
    alongConstraints(selection);
    return;
  }
  let left = random.next() * excesses.reduce((total, excess) => total + excess, 0);
  let term = 0;
  for (; term + 1 < excesses.length && left >= excesses[term]; term++) left -= excesses[term];
  selection.work += excesses.length;
  selection.addAll(structure.scopes[term]);
}

/** A chosen variable would like a cheap value, and so frees those that have it. */
function byWantedValue(selection: Selection): void {
  const { random, structure } = selection;
  for (let tries = 0, { length } = selection.chosen; tries < 8 && selection.chosen.length === length; tries++) {
    const wanted = structure.priceLists.get(selection.seed())?.values ?? [];
    const rank = Math.floor(random.next() ** 2 * Math.min(wanted.length, 8));
    if (wanted.length > 0) selection.addAll(selection.holdersOf(wanted[rank]), 2);
  }
}

/** The quantities of about the same size, such as the tasks of one stretch of time, and the choices that go with them. */
function byTime(selection: Selection): void {
  const { structure, values } = selection;
  const quantities = structure.variables.filter((variable) => structure.isQuantity[variable] === 1);
  const centre = values[selection.pick(quantities)] ?? 0;
  quantities.sort((left, right) => Math.abs(values[left] - centre) - Math.abs(values[right] - centre));
  selection.work += 20 * quantities.length;
  for (const variable of quantities) selection.add(variable);
}

/** The tasks of one resource that start at about the same time. */
function byResource(selection: Selection): void {
  const { structure, values } = selection;
  const timeOf = (variables: readonly NodeId[]): number => values[variables[0]] ?? 0;
  const tasks = selection.pick(structure.resources).map((task) => task.variables);
  const centre = timeOf(selection.pick(tasks) ?? []);
  tasks.sort((left, right) => Math.abs(timeOf(left) - centre) - Math.abs(timeOf(right) - centre));
  selection.work += 20 * tasks.length;
  for (const variables of tasks) selection.addAll(variables);
}

/** A stretch of a tour, from a place that a chosen one would like to go to. */
function byStretches(selection: Selection): void {
  const { structure, values, random } = selection;
  const { next, base } = selection.pick(structure.tours);
  const wanted = structure.priceLists.get(selection.seed())?.values;
  let place = wanted
    ? wanted[Math.floor(random.next() ** 2 * Math.min(wanted.length, 8))] - base
    : random.below(next.length);
  if (wanted) selection.addAll(selection.holdersOf(place + base), 1);
  for (let left = 1 + random.below(6); left > 0 && next[place] < values.length; left--) {
    selection.add(next[place]);
    place = values[next[place]] - base;
  }
}

/** The ways that make sense for a problem. */
export function waysToSelect({ variables, isQuantity, costs, tours, resources }: Structure, fixing: Fixing): Select[] {
  // Among tasks that keep their very times, only a whole stretch of time has room for a change.
  if (fixing === "values" && resources.length > 0) return [byTime, costs.terms.length > 1 ? byCost : alongConstraints];
  if (fixing === "switches") return [atRandom, inARow, alongConstraints];
  const quantities = variables.filter((variable) => isQuantity[variable] === 1).length;
  const ways: (Select | false)[] = [
    atRandom,
    inARow,
    alongConstraints,
    byWholeConstraints,
    byConstraintsInARow,
    quantities < variables.length && byValue,
    costs.terms.length > 1 && byCost,
    costs.priceLists.length > 1 && byWantedValue,
    quantities > 3 && byTime,
    quantities > 3 && resources.length > 0 && byResource,
    tours.length > 0 && byStretches,
  ];
  return ways.filter((way) => way !== false);
}
