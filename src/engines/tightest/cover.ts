// A problem as an exact cover: pick options that do not clash, so that each need is met by one of them.
import { isSingleton, sizeOf } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Choice } from "../choices/choices.js";
import { Clashes, type Exclusion } from "../choices/clashes.js";

/** The masks take a bit for each pair of options. */
const MOST_OPTIONS = 12_000;
export const NONE = -1;

export interface Option {
  /** What it sets. A step of the tour that was given from the start has `NONE` for a variable. */
  readonly variable: NodeId;
  readonly value: number;
  /** The step that it adds to the tour, as `from * places + to`, or `NONE`. */
  readonly arc: number;
}

export interface Cover {
  readonly options: readonly Option[];
  /** Sets of options of which at most one is picked. Each option is in some set. */
  readonly sets: readonly (readonly number[])[];
  /** The first so many sets are needs: one of each must be picked. */
  readonly needs: number;
  /** The first so many needs are met by shown variables alone. Once they are, a solution only has to exist. */
  readonly shownNeeds: number;
  /** The places of the tour, or 0 if there is none. */
  readonly places: number;
  /** By variable: its value while no option sets it. */
  readonly blanks: readonly number[];
}

/** By option. */
export function needsMetBy({ options, sets, needs }: Cover): number[][] {
  const met = options.map((): number[] => []);
  for (const [need, set] of sets.slice(0, needs).entries()) for (const option of set) met[option].push(need);
  return met;
}

/** By choice, and then one more for each step that is given: its arc. Undefined if a choice would make two steps. */
function arcsOf({ choices, tours }: Clashes): number[] | undefined {
  const arcs = Array<number>(choices.count).fill(NONE);
  for (const { operands, base } of tours) {
    for (const [place, item] of operands.entries()) {
      const under = choices.under(item);
      if (under.length > 0 && arcs[under[0]] !== NONE) return undefined;
      for (const [position, value] of choices.tableOf(item).entries()) {
        // A step out of range is banned.
        const to = Math.min(Math.max(value - base, 0), operands.length - 1);
        arcs[under[position] ?? arcs.length] = place * operands.length + to;
      }
    }
  }
  return arcs;
}

/**
 * A variable's choice that clashes with nothing, such as "this tile is not used", if its other choices each meet a
 * need. Once all needs are met, the variable has been set or has no other choice left, so it takes no step of its own.
 */
function blankOf(own: readonly Choice[], isInvolved: Set<Choice>, meetsNeed: Set<Choice>): Choice | undefined {
  const idle = own.filter((choice) => !meetsNeed.has(choice));
  return idle.length === 1 && !isInvolved.has(idle[0]) ? idle[0] : undefined;
}

/**
 * Whether the sets that are only limits must all be met, as when the pieces have as many cells as the board: each of
 * some needs that share no choice takes at least so many of them, and that leaves none over.
 */
function areAllMet(limits: readonly Exclusion[], needs: readonly (readonly Choice[])[]): boolean {
  const sizes = new Map<Choice, number>();
  for (const { choices } of limits) for (const choice of choices) sizes.set(choice, (sizes.get(choice) ?? 0) + 1);
  const seen = new Set<Choice>();
  let taken = 0;
  for (const need of needs) {
    if (need.some((choice) => seen.has(choice))) continue;
    for (const choice of need) seen.add(choice);
    taken += need.reduce((least, choice) => Math.min(least, sizes.get(choice) ?? 0), limits.length);
  }
  return taken >= limits.length;
}

/** The exclusions and the pairs, without what is banned. */
function setsOf(clashes: Clashes): Exclusion[] {
  const { choices, exclusions, pairs } = clashes;
  const sets = exclusions.map(({ choices, need }) => ({ choices: clashes.allowed(choices), need }));
  const needs = [
    ...sets.filter((set) => set.need).map((set) => set.choices),
    ...choices.of.map((own) => clashes.allowed(own)),
  ];
  const limits = sets.filter((set) => !set.need);
  if (
    areAllMet(
      limits,
      needs.filter((need) => need.length > 0),
    )
  )
    for (const limit of limits) limit.need = "implied";
  return [...sets, ...pairs.map((pair) => ({ choices: clashes.allowed(pair) }))];
}

/** Undefined unless every condition is about choices that clash, or is the one `circuit`. */
export function* coverOf(presolved: Presolved): Steps<Cover | undefined> {
  const { variables, shown } = presolved.problem;
  // Up to half of the choices may turn out to be blanks.
  if (variables.reduce((total, { domain }) => total + sizeOf(domain), 0) > 2 * MOST_OPTIONS) return undefined;
  const clashes = yield* Clashes.of(presolved, true);
  const { choices, banned, tours, rest } = clashes;
  const isListed = variables.every(({ domain }, id) => isSingleton(domain) || choices.of[id].length > 0);
  const arcs = isListed && rest.length === 0 && tours.length <= 1 ? arcsOf(clashes) : undefined;
  if (!arcs) return undefined;

  const shownVariables = new Set(shown);
  const isShown = (choice: Choice): boolean =>
    choice >= choices.count || shownVariables.has(choices.variableAt[choice]);
  const all = setsOf(clashes);
  const isInvolved = new Set(all.flatMap((set) => (set.need || set.choices.length > 1 ? set.choices : [])));
  for (const [choice, arc] of arcs.entries()) if (arc !== NONE) isInvolved.add(choice);
  const meetsNeed = new Set(all.flatMap((set) => (set.need && set.choices.every(isShown) ? set.choices : [])));
  const blanks = variables.map(({ domain }) => domain[0]);
  for (const [variable, own] of choices.of.entries()) {
    const blank = blankOf(clashes.allowed(own), isInvolved, meetsNeed);
    if (blank !== undefined) {
      blanks[variable] = choices.valueAt[blank];
      banned.add(blank);
    }
    if (own.length > 0) all.push({ choices: clashes.allowed(own), need: blank === undefined ? "stated" : undefined });
  }
  for (let given = choices.count; given < arcs.length; given++) all.push({ choices: [given], need: "stated" });

  const kept = clashes.allowed([...arcs.keys()]);
  if (kept.length > MOST_OPTIONS) return undefined;
  const numbers = new Map(kept.map((choice, option) => [choice, option]));
  const groups = [
    all.filter((set) => set.need && set.choices.every(isShown)),
    all.filter((set) => set.need && !set.choices.every(isShown)),
    all.filter((set) => !set.need && set.choices.length > 1),
  ];
  return {
    options: kept.map((choice) => ({
      variable: choices.variableAt[choice] ?? NONE,
      value: choices.valueAt[choice] ?? 0,
      arc: arcs[choice],
    })),
    sets: groups.flat().map((set) => set.choices.flatMap((choice) => numbers.get(choice) ?? [])),
    needs: groups[0].length + groups[1].length,
    shownNeeds: groups[0].length,
    places: tours.at(0)?.operands.length ?? 0,
    blanks,
  };
}
