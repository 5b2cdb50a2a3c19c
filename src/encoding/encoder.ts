import { type Domain, highest, intersect, interval, lowest, sizeOf, valuesOf } from "../model/domain.js";
import { LIMIT } from "../model/numbers/arithmetic.js";
import { isPausePoint, type Steps } from "../model/steps.js";
import { ALWAYS, holding, NEVER } from "../propagation/at-most-one.js";
import { Backoff } from "../propagation/backoff.js";
import {
  constantView,
  FALSE,
  isSet,
  type Literal,
  negated,
  not,
  type Signed,
  shifted,
  TRUE,
  type View,
  ZERO,
} from "../propagation/literals.js";
import type { Network } from "../propagation/network.js";
import { FIRST_ROOM, withRoom } from "../propagation/storage.js";
import type { Trail } from "../propagation/trail.js";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds.js";

/** A variable with at most this many values gets a flag for each as soon as one is asked for. */
const MOST_FLAGS_UNASKED = 300;
const CELLS_PER_PAUSE = 10_000;

/** The words in which constraints are posted: variables, views of them, and literals about them. */
export class Encoder {
  readonly network: Network;
  readonly trail: Trail;
  readonly thresholds: Thresholds;
  /** The signed variables that are better replaced, in a learnt clause, by what raised them. */
  readonly transparent: Signed[] = [];
  private readonly singleFlags: Map<string, Literal> = new Map();
  private readonly indicators: Map<string, View> = new Map();
  private readonly booleans: Map<string, Signed> = new Map();
  private readonly totals: Set<number> = new Set();
  private readonly constants: Map<number, Signed> = new Map([[0, ZERO]]);
  /** By variable: the call of `atMostOneBoolean` that last saw it. */
  private stamps: Int32Array = new Int32Array(FIRST_ROOM);
  private stamp = 0;
  private readonly deferred: (() => void)[] = [];
  /** By signed variable that has holes but is too wide for flags: a set that holds its values. */
  private readonly sparseSets: Map<Signed, Domain> = new Map();

  constructor(network: Network, thresholds: Thresholds = DEFAULT_THRESHOLDS) {
    this.thresholds = thresholds;
    this.network = network;
    this.trail = network.trail;
  }

  /** Puts off a strengthening that depends on which variables have flags, until everything else is posted. */
  defer(post: () => void): void {
    this.deferred.push(post);
  }

  /** The latest goes first, since it may give flags to the operands of earlier ones. */
  *finish(): Steps<void> {
    for (let pausedAt = this.network.clauses.size; this.deferred.length > 0; ) {
      this.deferred.pop()?.();
      if (this.network.clauses.size < pausedAt + CELLS_PER_PAUSE && !isPausePoint(this.deferred.length)) continue;
      pausedAt = this.network.clauses.size;
      yield;
    }
  }

  newBackoff(steps = 1): Backoff {
    return new Backoff(this.network, this.thresholds.freeCalls, steps);
  }

  /** A set that holds a view's values. It only shows the holes of a variable that is too wide for flags. */
  setOf(view: View): Domain {
    const set = this.sparseSets.get(view.signed)?.map((value) => value + view.offset);
    const range = interval(this.min(view), this.max(view));
    return set ? intersect(set, range) : range;
  }

  newView(min: number, max: number): View {
    return min === max ? constantView(min) : { signed: this.trail.addVariable(min, max), offset: 0 };
  }

  /** Notes that a view was made for the total of a sum. */
  markTotal({ signed }: View): void {
    this.totals.add(signed >> 1);
  }

  isTotal({ signed }: View): boolean {
    return this.totals.has(signed >> 1);
  }

  newLiteral(): Literal {
    return isSet(this.trail.addVariable(0, 1));
  }

  /** A helper that learnt clauses look through, to the literal that ruled it out. */
  newTransparentLiteral(): Literal {
    const literal = this.newLiteral();
    this.transparent.push(literal.signed ^ 1);
    return literal;
  }

  allows(view: View, value: number): boolean {
    if (value < this.min(view) || value > this.max(view)) return false;
    return !this.hasFlags(view) || this.network.equalities.allows(view.signed, value - view.offset);
  }

  min({ signed, offset }: View): number {
    return this.trail.lower[signed] + offset;
  }

  max({ signed, offset }: View): number {
    return this.trail.upper(signed) + offset;
  }

  /** The number of values between a view's bounds. */
  span(view: View): number {
    return this.max(view) - this.min(view) + 1;
  }

  clause(...literals: Literal[]): void {
    this.network.addClause(literals);
  }

  atLeast(view: View, bound: number): Literal {
    if (bound <= this.min(view)) return TRUE;
    return bound > this.max(view) ? FALSE : { signed: view.signed, bound: bound - view.offset };
  }

  atMost(view: View, bound: number): Literal {
    return this.atLeast(negated(view), 0 - bound);
  }

  hasFlags(view: View): boolean {
    return this.network.equalities.hasFlags(view.signed);
  }

  /** Gives a variable a flag for each value, unless it has at most two, whose bounds say it all. */
  addFlags(view: View): void {
    if (this.span(view) > 2 && !this.hasFlags(view)) this.network.equalities.addFlags(view.signed);
  }

  equals(view: View, value: number): Literal {
    if (this.span(view) <= MOST_FLAGS_UNASKED && this.allows(view, value)) this.addFlags(view);
    return this.equalsAlone(view, value);
  }

  /** Like `equals`, but it gives no flags to the other values. */
  equalsAlone(view: View, value: number): Literal {
    const min = this.min(view);
    const max = this.max(view);
    if (value < min || value > max) return FALSE;
    if (min === max) return TRUE;
    if (this.hasFlags(view)) return isSet(this.network.equalities.flagOf(view.signed, value - view.offset));
    if (value === min) return this.atMost(view, value);
    return value === max ? this.atLeast(view, value) : this.singleFlag(view, value);
  }

  /** A flag for one value of a variable that does not have them all. */
  private singleFlag(view: View, value: number): Literal {
    const [atLeast, atMost] = [this.atLeast(view, value), this.atMost(view, value)];
    const key = `${view.signed & ~1} ${view.signed & 1 ? view.offset - value : value - view.offset}`;
    let flag = this.singleFlags.get(key);
    if (!flag) {
      flag = this.newLiteral();
      this.singleFlags.set(key, flag);
      this.clause(not(flag), atLeast);
      this.clause(not(flag), atMost);
      this.clause(flag, not(atLeast), not(atMost));
    }
    return flag;
  }

  /** If `condition` holds, the view's value is in `set`. */
  keepWithin(view: View, set: Domain, condition: Literal): void {
    const inside = intersect(set, interval(this.min(view), this.max(view)));
    const unless = not(condition);
    if (inside.length === 0) {
      this.clause(unless);
      return;
    }
    if (lowest(inside) > this.min(view)) this.clause(unless, this.atLeast(view, lowest(inside)));
    if (highest(inside) < this.max(view)) this.clause(unless, this.atMost(view, highest(inside)));
    if (inside.length > 2 && this.span(view) <= MOST_FLAGS_UNASKED) this.addFlags(view);
    if (inside.length > 2 && condition === TRUE && !this.hasFlags(view))
      this.sparseSets.set(
        view.signed,
        inside.map((value) => value - view.offset),
      );
    for (let index = 2; index < inside.length; index += 2) {
      const below = inside[index - 1];
      const above = inside[index];
      if (!this.hasFlags(view)) this.clause(unless, this.atMost(view, below), this.atLeast(view, above));
      else for (let value = below + 1; value < above; value++) this.clause(unless, not(this.equals(view, value)));
    }
    // The condition fails as soon as all of the set's values are lost, not only once the view is fixed.
    if (this.hasFlags(view) && !this.trail.holds(condition) && sizeOf(inside) <= MOST_FLAGS_UNASKED)
      this.clause(unless, ...valuesOf(inside).map((value) => this.equals(view, value)));
  }

  /** A view that is 1 when the literal holds, and 0 when it fails. */
  indicator(literal: Literal): View {
    const { signed, bound } = literal;
    if (this.trail.holds(literal) || this.trail.fails(literal)) return constantView(Number(this.trail.holds(literal)));
    if (this.trail.upper(signed) - this.trail.lower[signed] === 1 && Math.abs(bound) < LIMIT / 4)
      return { signed, offset: 1 - bound };
    if (signed & 1) return shifted(negated(this.indicator(not(literal))), 1);
    const key = `${signed} ${bound}`;
    let view = this.indicators.get(key);
    if (!view) {
      view = this.newView(0, 1);
      this.indicators.set(key, view);
      this.equate(isSet(view.signed), literal);
    }
    return view;
  }

  equate(left: Literal, right: Literal): void {
    this.clause(not(left), right);
    this.clause(left, not(right));
  }

  /** A signed variable that equals the view, for the propagators that know no offsets. */
  plain(view: View): Signed {
    const [min, max] = [this.min(view), this.max(view)];
    if (min === max) {
      if (!this.constants.has(min)) this.constants.set(min, this.trail.addVariable(min, min));
      return this.constants.get(min) as Signed;
    }
    if (view.offset === 0) return view.signed;
    const signed = this.trail.addVariable(min, max);
    this.network.differences.add(view.signed, view.offset, signed, TRUE);
    this.network.differences.add(signed, 0 - view.offset, view.signed, TRUE);
    return signed;
  }

  /** A signed Boolean that holds exactly when the literal does. */
  booleanOf(literal: Literal): Signed {
    const { trail } = this;
    const { signed, bound } = literal;
    if (trail.holds(literal)) return ALWAYS;
    if (trail.fails(literal)) return NEVER;
    if (trail.rootLower[signed & ~1] === 0 && trail.rootLower[signed | 1] === -1) return signed;
    if (signed & 1) return this.booleanOf(not(literal)) ^ 1;
    const key = `${signed} ${bound}`;
    const boolean = this.booleans.get(key) ?? this.newBoolean(literal);
    this.booleans.set(key, boolean);
    return boolean;
  }

  /** At most one of the literals holds. */
  atMostOne(literals: readonly Literal[]): void {
    this.atMostOneBoolean(literals.map((literal) => this.booleanOf(literal)));
  }

  /** At most one of the signed Booleans holds. */
  atMostOneBoolean(booleans: readonly Signed[]): void {
    const stamp = ++this.stamp;
    const open: Signed[] = [];
    let holdingCount = 0;
    this.stamps = withRoom(this.stamps, this.trail.signedCount >> 1);
    for (let index = 0; index < booleans.length; index++) {
      const boolean = booleans[index];
      if (this.trail.isFixed(boolean)) holdingCount += this.trail.lower[boolean] + (boolean & 1);
      // A group may not have a variable twice.
      else open.push(this.stamps[boolean >> 1] === stamp ? this.newBoolean(holding(boolean)) : boolean);
      this.stamps[boolean >> 1] = stamp;
    }
    if (holdingCount > 1) this.clause();
    else if (holdingCount === 1) for (const boolean of open) this.clause(holding(boolean ^ 1));
    else if (open.length === 2) this.clause(holding(open[0] ^ 1), holding(open[1] ^ 1));
    else if (open.length > 2) this.network.atMostOne.add(open);
  }

  private newBoolean(meaning: Literal): Signed {
    const literal = this.newLiteral();
    this.equate(literal, meaning);
    return literal.signed;
  }
}
