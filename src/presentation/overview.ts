// What a form or a chart must know of a model before there is any solution.
import type { Domain } from "../model/domain.js";
import { Choice, Condition, type Expression } from "../model/expression.js";
import type { Model } from "../model/model.js";
import type { Cell } from "./cells.js";
import { namedLeaves, type Outline } from "./outline.js";

const MOST_OPTIONS = 1000;

/** What a model asks for. */
export interface Overview {
  /** That of its first objective, which may be the penalty. Undefined if it has none. */
  readonly sense: "minimize" | "maximize" | undefined;
  /** Each single value of a solution, in order. They are made as they are asked for. */
  readonly fields: Iterable<Field>;
}

interface Field {
  /** With its indices as the model writes them: `shift[ana][mon]`. */
  readonly name: string;
  readonly expression: Expression;
  /** What it is declared to range over. Undefined for a computed number, and for more than 1,000 numbers. */
  readonly options: readonly Cell[] | undefined;
}

/** @internal */
export function overviewOf(model: Model, { entries, leaves }: Outline): Overview {
  function* fields(): Iterator<Field> {
    for (const [whole, shape] of entries) {
      for (const [name, position] of namedLeaves(whole, shape)) {
        const expression = leaves[position];
        yield { name, expression, options: optionsOf(expression, model.unknowns.get(expression)?.domain) };
      }
    }
  }
  return { sense: model.ranking().at(0)?.sense, fields: { [Symbol.iterator]: fields } };
}

function optionsOf(leaf: Expression, domain: Domain | undefined): readonly Cell[] | undefined {
  if (leaf instanceof Choice) return leaf.names;
  if (leaf instanceof Condition) return [false, true];
  if (!domain) return undefined;
  const values: number[] = [];
  for (let end = 1; end < domain.length; end += 2) {
    if (values.length + domain[end] - domain[end - 1] >= MOST_OPTIONS) return undefined;
    for (let value = domain[end - 1]; value <= domain[end]; value++) values.push(value);
  }
  return values;
}
