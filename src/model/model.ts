import type { Axis } from "./axis.js";
import { BOOLEAN, type Domain, interval } from "./domain.js";
import { arrayArgument, describeValue, ModelError, wholeNumber } from "./errors.js";
import {
  Choice,
  Condition,
  Expression,
  type Operand,
  over,
  toCondition,
  toDomain,
  toFraction,
  type Values,
} from "./expression.js";
import { commonDenominator, exactNumber } from "./numbers/decimal.js";
import { isUsedBy, type Preference } from "./preferences.js";
import { type Constraint, type Objective, VARIABLE_NODE, type Variable } from "./problem.js";
import type { Shown } from "./shown.js";

/** @internal */
export const MOST_VARIABLES = 1_000_000;

/** @internal */
export interface Requirement extends Omit<Constraint, "node"> {
  readonly condition: Condition;
}

/** @internal */
export interface StatedObjective {
  readonly expression: Expression;
  readonly sense: Objective["sense"];
}

/** Unknowns, the conditions on them, and perhaps preferences and objectives. Asking a question never changes a model. */
export class Model {
  /** @internal In order of declaration. */
  readonly unknowns: Map<Expression, Variable> = new Map();
  /** @internal Everything that `lookup` finds. */
  readonly named: Map<string, Shown> = new Map();
  /** @internal Of a parsed model's arrays, outermost first, and as deep as the rows agree. Any other is indexed from 0. */
  readonly axes: Map<string, readonly Axis[]> = new Map();
  /** @internal What a solution holds when the question does not say. */
  shown: Map<string, Shown> = new Map();
  /** @internal */
  readonly requirements: Requirement[] = [];
  /** @internal The first that was stated. */
  objective?: StatedObjective;
  /** @internal The objectives that were stated after it. */
  readonly tieBreakers: StatedObjective[] = [];
  /** @internal */
  readonly preferences: Preference[] = [];
  /** @internal Whether the penalty is an objective. It may be so with no preference, if their list is empty. */
  hasPreferences = false;
  /** @internal Preferences may be stated after it is used, so it is as opaque as an unknown until `compile` adds them up. */
  totalPenalty: Expression = new Expression(VARIABLE_NODE, NO_OPERANDS);
  /** @internal Once it is, its denominator is part of other expressions, and so cannot change. */
  isPenaltyUsed = false;

  /** Declares an unknown integer. */
  int(name: string, values: Values): Expression {
    const domain = toDomain(values, "int()");
    return this.declare(name, 1, () => this.addUnknown(name, domain));
  }

  /** Declares an array of unknown integers. */
  ints(name: string, length: number, values: Values): Expression[] {
    const domain = toDomain(values, "ints()");
    return this.declareArray(name, length, "ints()", (itemName) => this.addUnknown(itemName, domain));
  }

  /** Declares an array of `rows` arrays, each of `columns` unknown integers. */
  grid(name: string, rows: number, columns: number, values: Values): Expression[][] {
    const domain = toDomain(values, "grid()");
    const size = Math.max(toLength(rows, "grid()") * toLength(columns, "grid()"), rows);
    return this.declare(name, size, () =>
      arrayOf(name, rows, (rowName) => arrayOf(rowName, columns, (itemName) => this.addUnknown(itemName, domain))),
    );
  }

  /** Declares an unknown that is true or false. */
  bool(name: string): Condition {
    return this.declare(name, 1, () => this.addBoolean(name));
  }

  /** Declares an array of unknowns that are true or false. */
  bools(name: string, length: number): Condition[] {
    return this.declareArray(name, length, "bools()", (itemName) => this.addBoolean(itemName));
  }

  /** Declares an unknown that takes one of `names`. */
  choice<const Name extends string>(name: string, names: readonly Name[]): Choice<Name> {
    const options = toNames(names, "choice()");
    return this.declare(name, 1, () => this.addChoice(name, options));
  }

  /** Declares an array of unknowns that each take one of `names`. */
  choices<const Name extends string>(name: string, length: number, names: readonly Name[]): Choice<Name>[] {
    const options = toNames(names, "choices()");
    return this.declareArray(name, length, "choices()", (itemName) => this.addChoice(itemName, options));
  }

  /** Adds a condition that every solution meets. */
  require(condition: Condition): void;
  /** Adds a condition that every solution meets, with the name by which `why` reports it. */
  require(name: string, condition: Condition): void;
  require(first: string | Condition, second?: Condition): void {
    const [name, condition] = typeof first === "string" ? [first, second] : [undefined, first];
    if ((name === undefined && second !== undefined) || Array.isArray(condition)) {
      throw new ModelError("require() takes one condition, after its name if it has one; join several with all()");
    }
    this.requirements.push({ condition: toStated(condition, "require()"), name });
  }

  /** Adds a condition that a solution may break, at the price of `weight`, by default 1. */
  prefer(condition: Condition, weight?: number): void;
  /** Adds a condition that a solution may break, with the name by which `broken` lists it. */
  prefer(name: string, condition: Condition, weight?: number): void;
  prefer(first: string | Condition, second?: Condition | number, third?: number): void {
    const [name, condition, weight = 1] =
      typeof first === "string" ? [first, second, third] : [undefined, first, second];
    if (Array.isArray(condition) || weight instanceof Condition || (name === undefined && third !== undefined)) {
      throw new ModelError("prefer() takes a name if it has one, then one condition, then a weight if it has one");
    }
    const stated = toStated(condition, "prefer()");
    if (typeof weight !== "number" || !(weight >= 0)) {
      throw new ModelError(`prefer() needs a weight that is a number, 0 or more, but got ${describeValue(weight)}`);
    }
    this.addPreference({ condition: stated, name, weight: exactNumber(weight, "prefer()") });
  }

  /** The total weight of the broken preferences, later ones included. It is the first objective, unless one uses it. */
  penalty(): Expression {
    this.isPenaltyUsed = true;
    return this.totalPenalty;
  }

  /** Makes the best solution the one where `value` is least. Each further objective breaks the ties of those before. */
  minimize(value: Operand): void {
    this.addObjective(value, "minimize");
  }

  /** Makes the best solution the one where `value` is greatest. Each further objective breaks the ties of those before. */
  maximize(value: Operand): void {
    this.addObjective(value, "maximize");
  }

  /** The unknown or array declared under `name`; in a parsed model, also a `let`. State its type as `Found`. */
  lookup<Found extends Shown = Expression>(name: string): Found {
    const found = this.named.get(name);
    if (found === undefined) throw new ModelError(`the model has nothing named ${describeValue(name)}`);
    return found as Found;
  }

  /** @internal Every objective, the foremost first. */
  ranking(): StatedObjective[] {
    const stated = this.objective ? [this.objective, ...this.tieBreakers] : [];
    if (
      !this.hasPreferences ||
      isUsedBy(
        this.totalPenalty,
        stated.map(({ expression }) => expression),
      )
    )
      return stated;
    return [{ expression: this.totalPenalty, sense: "minimize" }, ...stated];
  }

  /** @internal */
  addPreference(preference: Preference): void {
    this.refinePenalty(preference.weight[1]);
    this.preferences.push(preference);
    this.hasPreferences = true;
  }

  /** @internal Makes the penalty's denominator a multiple of this one. */
  refinePenalty(denominator: number): void {
    const current = this.totalPenalty.denominator;
    if (current % denominator === 0) return;
    if (this.isPenaltyUsed) throw new ModelError("state the preferences with decimal weights before calling penalty()");
    this.totalPenalty = over(VARIABLE_NODE, NO_OPERANDS, commonDenominator(current, denominator));
  }

  /** @internal */
  addUnknown(name: string, domain: Domain): Expression {
    return this.register(new Expression(VARIABLE_NODE, NO_OPERANDS), name, domain);
  }

  /** @internal */
  addBoolean(name: string): Condition {
    return this.register(new Condition(VARIABLE_NODE, NO_OPERANDS), name, BOOLEAN);
  }

  /** @internal */
  addChoice<Name extends string>(name: string, names: readonly Name[]): Choice<Name> {
    return this.register(new Choice(VARIABLE_NODE, NO_OPERANDS, names), name, interval(0, names.length - 1));
  }

  /** @internal Names and shows what `create` makes. `size`, its number of unknowns, is checked before any is made. */
  declare<Declared extends Shown>(name: string, size: number, create: () => Declared): Declared {
    if (typeof name !== "string" || name === "") {
      throw new ModelError(`a declaration begins with a name, but got ${describeValue(name)}`);
    }
    if (this.named.has(name)) throw new ModelError(`${describeValue(name)} is already declared`);
    if (this.unknowns.size + size > MOST_VARIABLES) {
      throw new ModelError(`${describeValue(name)} is too large: the limit is 1,000,000 variables in a model`);
    }
    const declared = create();
    // The caller may go on to sort or empty the arrays that it is given.
    const kept = copyArrays(declared);
    this.named.set(name, kept);
    this.shown.set(name, kept);
    return declared;
  }

  private declareArray<Item extends Shown>(
    name: string,
    length: number,
    call: string,
    create: (name: string) => Item,
  ): Item[] {
    return this.declare(name, toLength(length, call), () => arrayOf(name, length, create));
  }

  private register<Unknown extends Expression>(unknown: Unknown, name: string, domain: Domain): Unknown {
    this.unknowns.set(unknown, { name, domain });
    return unknown;
  }

  private addObjective(value: Operand, sense: Objective["sense"]): void {
    const aim = { expression: toFraction(value, `${sense}()`), sense };
    if (this.objective) this.tieBreakers.push(aim);
    else this.objective = aim;
  }
}

const NO_OPERANDS: readonly Expression[] = [];

function toStated(condition: unknown, call: string): Condition {
  if (typeof condition !== "boolean") return toCondition(condition as Condition, call);
  throw new ModelError(
    `${call} got ${condition}, not a condition. JavaScript's === !== ! do not work on expressions: ` +
      "use .equals() .notEquals() .not()",
  );
}

function copyArrays(shown: Shown): Shown {
  return Array.isArray(shown) ? shown.map(copyArrays) : shown;
}

function arrayOf<Item>(name: string, length: number, create: (name: string) => Item): Item[] {
  return Array.from({ length }, (_, index) => create(`${name}[${index}]`));
}

function toLength(length: number, call: string): number {
  if (wholeNumber(length, call) < 0) throw new ModelError(`${call} needs a length of 0 or more, but got ${length}`);
  return length;
}

function toNames<Name extends string>(names: readonly Name[], call: string): Name[] {
  const list = [...arrayArgument(names, call)];
  if (list.every((name) => typeof name === "string") && new Set(list).size === list.length) return list;
  throw new ModelError(`${call} needs names that are strings, each given once`);
}
