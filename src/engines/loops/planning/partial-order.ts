import type { NodeId } from "../../../model/problem.js";
import { Echelon } from "./echelon.js";
import type { Estimates } from "./estimates.js";

/** Elimination on a larger system takes longer than the better order is worth. */
const MOST_EQUATIONS = 60;
/** How much less a filter promises for each further variable that it waits for. */
const DISCOUNT = 0.45;

/** The first few variables of an order, with a guess at how many states they lead to and what reaching those costs. */
export class PartialOrder {
  readonly order: NodeId[];
  readonly isPlaced: Uint8Array;
  states = 1;
  cost = 0;
  private readonly estimates: Estimates;
  private readonly echelon: Echelon;
  /** By filter: the variables it still waits for, and how widely those and the placed ones move its sum. */
  private readonly waiting: number[];
  private readonly placedSpread: number[];
  /** By `allDifferent`: the items placed. */
  private readonly taken: number[];

  constructor(estimates: Estimates, original?: PartialOrder) {
    const { widths, filters, equations } = estimates;
    this.estimates = estimates;
    this.order = original?.order.slice() ?? [];
    this.isPlaced = original?.isPlaced.slice() ?? new Uint8Array(widths.length);
    this.states = original?.states ?? 1;
    this.cost = original?.cost ?? 0;
    this.echelon = new Echelon(original?.echelon.equations);
    this.waiting = original?.waiting.slice() ?? filters.map((filter) => filter.scope.length);
    this.placedSpread = original?.placedSpread.slice() ?? filters.map(() => 0);
    this.taken = original?.taken.slice() ?? [];
    if (original) return;
    if (equations.length <= MOST_EQUATIONS) for (const equation of equations) this.echelon.add(equation);
    for (const { scope, group } of filters)
      if (group && scope.length === 0) this.taken[group[0]] = (this.taken[group[0]] ?? 0) + 1;
  }

  /** Lower is better: the logarithm of how much a loop over the variable multiplies the states, less what it promises. */
  scoreOf(variable: NodeId): number {
    const { widths, filters, filtersOf } = this.estimates;
    let score = Math.log(widths[variable]);
    for (const [index, position] of filtersOf[variable]) {
      score += Math.log(this.oddsOf(index, position));
      const { odds, gives, group } = filters[index];
      if (this.waiting[index] > 1)
        score += this.promiseOf(odds, this.waiting[index] - (gives?.length ? 2 : 1)) * (group ? 0.5 : 1);
    }
    for (const equation of this.echelon.equations.values()) {
      if (equation.has(variable)) score += this.promiseOf(0.5, equation.size - 2);
    }
    return score;
  }

  /** Lower is better, among orders with equally many loops. */
  get rank(): number {
    let rank = Math.log(this.cost + 8 * this.states);
    for (const equation of this.echelon.equations.values()) rank += this.promiseOf(0.5, equation.size - 1);
    return rank;
  }

  /** Adds a loop, then every variable that follows from it and that `mayFollow` allows. */
  loopOver(variable: NodeId, mayFollow: (variable: NodeId) => boolean): void {
    const pending = [variable];
    for (const [index, next] of pending.entries()) {
      if (this.isPlaced[next] === 0) {
        this.place(next, next === variable);
        pending.push(...this.followersOf(next).filter(mayFollow));
      }
      // What only several equations give together comes last, since combining them multiplies their weights.
      if (index === pending.length - 1) pending.push(...this.echelon.determined().filter(mayFollow).slice(0, 1));
    }
  }

  private promiseOf(odds: number, distance: number): number {
    return Math.max(Math.log(odds), -3) * DISCOUNT ** (distance + 1);
  }

  /** The share of states that a filter lets through when the variable at `position` in its scope is placed. */
  private oddsOf(index: number, position: number): number {
    const { odds, spreads, group } = this.estimates.filters[index];
    if (spreads) {
      const shareAt = (placed: number): number => Math.min(1, Math.max(1 / odds - placed, 1) / (placed + 1));
      return shareAt(this.placedSpread[index] + spreads[position]) / shareAt(this.placedSpread[index]);
    }
    if (this.waiting[index] > 1) return 1;
    return group ? Math.max(1 - (this.taken[group[0]] ?? 0) / group[1], 0.01) : odds;
  }

  private place(variable: NodeId, isLoop: boolean): void {
    const { widths, filters, filtersOf } = this.estimates;
    let tried = widths[variable];
    let passing = 1;
    for (const [index, position] of filtersOf[variable]) {
      const { isSkipping, spreads, group } = filters[index];
      if (isSkipping) tried *= this.oddsOf(index, position);
      else passing *= this.oddsOf(index, position);
      this.placedSpread[index] += spreads?.[position] ?? 0;
      if (--this.waiting[index] === 0 && group) this.taken[group[0]] = (this.taken[group[0]] ?? 0) + 1;
    }
    this.cost += this.states * (isLoop ? 1 + tried : 0.5);
    this.states *= isLoop ? tried * passing : Math.min(Math.max(tried, 1 / widths[variable]) * passing, 1);
    this.isPlaced[variable] = 1;
    this.order.push(variable);
    this.echelon.remove(variable);
  }

  private followersOf(variable: NodeId): NodeId[] {
    const { filters, filtersOf } = this.estimates;
    const given = filtersOf[variable].flatMap(([index]) =>
      this.waiting[index] === 1 ? (filters[index].gives ?? []) : [],
    );
    return given.filter((follower) => this.isPlaced[follower] === 0);
  }
}
