// The library's expressions as values. They have no loops, so a program that is made of them is as long as they are.
import { definitionOf, nameOf } from "../../constraints/registry.js";
import { Expression } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { appendTo } from "../../model/multimap.js";
import { totalOf } from "../../model/preferences.js";
import { type GlobalKind, isGlobal } from "../../model/problem.js";
import type { Shown } from "../../model/shown.js";
import { argumentsOf, isList, type Role } from "../../model/signature.js";
import type { Output } from "../puzzle.js";
import { and, choose, compare, guarded, not, number, or, ZERO } from "../terms/build.js";
import { type Comparison, type Ends, refuse } from "../terms/term.js";
import { add, comparison, multiply, raise, wholeDivision } from "./arithmetic.js";
import { tabulated } from "./data.js";
import { type Declarations, expressionsIn, isWithin } from "./declarations.js";
import type { Reader } from "./expressions.js";
import { named } from "./lets.js";
import { listOf, type Scalar, type Sequence, scalar, scalarOf, selected, sizeOf, type Value } from "./values.js";

const COMPARISONS: Readonly<Record<string, Comparison>> = { equal: "==", notEqual: "!=", less: "<", lessEqual: "<=" };

/** Whether the items are the very expressions `others`, in their order. */
function areSame(items: readonly Shown[], others: readonly Shown[]): boolean {
  return items.length === others.length && items.every((item, position) => item === others[position]);
}

export class LibraryReader {
  private readonly values: Map<Expression, Scalar> = new Map();
  private readonly uses: Map<Expression, number> = new Map();
  private readonly titles: Map<Shown, string>;
  /** The arrays of unknowns and their rows, by their first unknown. */
  private readonly arrays: Map<Expression, { readonly cells: Expression[]; readonly view: Sequence }[]> = new Map();

  constructor(
    private readonly model: Model,
    private readonly declarations: Declarations,
    private readonly reader: Reader,
  ) {
    this.titles = new Map([...model.named].map(([text, shown]) => [shown, text]));
  }

  /** Declares the unknowns and states the conditions and objectives. */
  readModel(): void {
    const { model, declarations } = this;
    for (const [text, shown] of model.named) {
      const cells = expressionsIn(shown);
      if (!cells.every((cell) => model.unknowns.has(cell) && !declarations.terms.has(cell)) || !cells[0]) continue;
      const dimensions: Ends[] = [];
      for (let row = shown; Array.isArray(row); row = row[0])
        dimensions.push({ first: ZERO, last: number(row.length - 1) });
      this.remember(shown, declarations.declare(text, dimensions, []));
    }
    const ranking = model.ranking();
    for (const root of [
      ...model.requirements.map(({ condition }) => condition),
      ...ranking.map((aim) => aim.expression),
    ])
      this.countUses(root);
    for (const { name = "", condition } of model.requirements) declarations.require(name, this.scalar(condition).term);
    for (const { sense, expression } of ranking) declarations.aim(sense, this.scalar(expression));
  }

  output(shown: Shown, label = "what is shown"): Output {
    if (shown instanceof Expression) {
      this.countUses(shown);
      const value = { ...this.scalar(shown), denominator: number(shown.denominator) };
      return this.declarations.show(label, value, shown);
    }
    if (!Array.isArray(shown))
      return { kind: "object", entries: Object.entries(shown).map(([key, part]) => [key, this.output(part, key)]) };
    const isDeclared = (part: Shown, view: Value): boolean =>
      view.kind === "scalar"
        ? part instanceof Expression
        : Array.isArray(part) &&
          part.length === sizeOf(view) &&
          part.every((row) => isDeclared(row, view.at(view.first)));
    const view = this.viewOf(expressionsIn(shown));
    if (view && isDeclared(shown, view)) return this.declarations.show(label, view, shown);
    return { kind: "list", items: shown.map((part) => this.output(part, label)) };
  }

  private remember(shown: Shown, view: Value): void {
    const cells = expressionsIn(shown);
    if (view.kind === "scalar") return;
    appendTo(this.arrays, cells[0], { cells, view });
    for (const [position, row] of (shown as Shown[]).entries()) this.remember(row, view.at(number(position)));
  }

  private viewOf(items: readonly Expression[]): Sequence | undefined {
    return this.arrays.get(items[0])?.findLast(({ cells }) => areSame(cells, items))?.view;
  }

  private countUses(root: Expression): void {
    for (const open = [root]; open.length > 0; ) {
      const expression = open.pop() as Expression;
      const uses = (this.uses.get(expression) ?? 0) + 1;
      this.uses.set(expression, uses);
      if (uses === 1) for (const operand of expression.operands) open.push(operand);
    }
  }

  /** Operands are read first, from a stack of its own: a chain of method calls can be deeper than the call stack. */
  private scalar(root: Expression): Scalar {
    for (const open = [root]; open.length > 0; ) {
      const expression = open[open.length - 1];
      const waiting = this.values.has(expression) ? [] : expression.operands.filter((part) => !this.values.has(part));
      for (const operand of waiting) open.push(operand);
      if (waiting.length > 0 || this.values.has(open.pop() as Expression)) continue;
      const value = scalarOf(this.compute(expression));
      const isShared =
        (this.uses.get(expression) ?? 0) > 1 && expression.operands.some((part) => part.operands.length > 0);
      const text = expression.operands.length > 0 ? (this.titles.get(expression) ?? (isShared ? "part" : "")) : "";
      this.values.set(expression, text ? scalarOf(named(text, [], () => value, this.reader.place)) : value);
    }
    return this.values.get(root) as Scalar;
  }

  private list(items: readonly Expression[], base = 0): Sequence {
    const view = this.viewOf(items);
    if (view && base === 0 && view.at(ZERO).kind === "scalar") return view;
    const values = items.map((item) => this.scalar(item));
    return tabulated(listOf(values, number(base)), "options", false);
  }

  private compute(expression: Expression): Value {
    const { operation, operands } = expression;
    const { place } = this.reader;
    if (isGlobal(operation)) return this.global(operation.kind, expression);
    const values = operands.map((operand) => this.scalar(operand));
    const [left, right] = values;
    const terms = values.map(({ term }) => term);
    switch (operation.kind) {
      case "variable": {
        const term = this.declarations.terms.get(expression);
        if (term) return scalar(term);
        return named("penalty", [], () => this.scalar(totalOf(this.model.preferences, expression)), place);
      }
      case "constant":
        return scalar(number(operation.value));
      case "sum": {
        const view = operation.weights.every((weight) => weight === 1) && this.viewOf(operands);
        const total = view ? scalarOf(this.reader.apply("sum", [view])) : add(values, operation.weights);
        return add([total, scalar(number(operation.offset))]);
      }
      case "multiply":
        return multiply(left, right);
      case "divide":
      case "remainder":
        return wholeDivision(operation.kind === "divide" ? "div" : "%", left, right, place);
      case "power":
        return raise(left, right, place);
      case "element":
        return place.item(this.list(operands.slice(1), operation.base), left);
      case "choose":
        return selected(right, (part) => choose(left.term, part(right), part(values[2])));
      case "equal":
      case "notEqual":
      case "less":
      case "lessEqual":
        return scalar(comparison(COMPARISONS[operation.kind], left, right, place));
      case "not":
        return scalar(guarded(left.guard, not(left.term)));
      case "and":
      case "or":
        return scalar(guarded(and(values.map(({ guard }) => guard)), (operation.kind === "and" ? and : or)(terms)));
      case "member":
        return scalar(guarded(left.guard, isWithin(left.term, operation.set)));
      case "natural":
        return scalar(left.term, guarded(left.guard, place.doubts(compare(">=", left.term, ZERO))));
      case "digitSum":
      case "reverseDigits":
        return this.reader.apply(operation.kind, [left, scalar(number(operation.base))]);
      case "satisfies":
        return refuse("write out satisfies(), whose test is a JavaScript function");
      default:
        return this.reader.apply(operation.kind, values);
    }
  }

  private global(kind: GlobalKind, { operation, operands }: Expression): Value {
    const { signature } = definitionOf(kind);
    const given: Record<string, unknown> = argumentsOf(signature, operation, operands);
    const roles = Object.entries<Role>(signature);
    const constant = (value: unknown): Value =>
      Array.isArray(value) ? listOf(value.map(constant)) : scalar(number(value as number));
    const inputs = roles.flatMap(([name, role], position): Value[] => {
      const [nextName, nextRole] = roles[position + 1] ?? [];
      const value = given[name];
      if (role === "base") return [];
      if (role === "number") return [this.scalar(value as Expression)];
      if (role === "grid") return [listOf((value as Expression[][]).map((row) => this.list(row)))];
      if (role === "items" && nextRole !== "base")
        return [this.viewOf(value as Expression[]) ?? this.list(value as Expression[])];
      if (isList(role))
        return [this.list(value as Expression[], nextRole === "base" ? (given[nextName] as number) : 0)];
      const written = constant(value);
      return [written.kind === "sequence" ? tabulated(written, name, false) : written];
    });
    return this.reader.apply(nameOf(kind), inputs);
  }
}
