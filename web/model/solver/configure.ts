// The configurator's questions. A pick is an assumption, so one prepared `Solver` serves them all.
import {
  type AsyncOptions,
  type Choice,
  type Condition,
  type Expression,
  type Model,
  Solver,
  whyAsync,
} from "unriddle";
import { overview } from "unriddle/data";
import { draw } from "./draw.js";
import type { Answers, Cell, Picks } from "./messages.js";

const MOST_FIELDS = 200;
const MOST_OPTIONS = 40;
const SECONDS_TO_SURVEY = 20;
const SECONDS_TO_COMPLETE = 5;
/** No name in a model has a line break. */
const PICK_MARK = "\n";

interface Field {
  readonly name: string;
  readonly expression: Expression;
  readonly options: readonly Cell[];
}

interface Form {
  readonly fields: readonly Field[];
  readonly isWhole: boolean;
}

const solvers = new WeakMap<Model, Solver>();

function solverOf(model: Model): Solver {
  const solver = solvers.get(model) ?? new Solver(model);
  solvers.set(model, solver);
  return solver;
}

function formOf(model: Model): Form {
  const fields: Field[] = [];
  for (const { name, expression, options } of overview(model).fields) {
    if (!options || options.length > MOST_OPTIONS) continue;
    if (fields.length === MOST_FIELDS) return { fields, isWhole: false };
    fields.push({ name, expression, options });
  }
  return { fields, isWhole: true };
}

function conditionFor(expression: Expression, value: Cell): Condition {
  if (typeof value === "string") return (expression as Choice).is(value);
  if (typeof value === "number") return expression.equals(value);
  return value ? (expression as Condition) : (expression as Condition).not();
}

/** By the field's name. A pick that an edit of the model has left without meaning is passed over. */
function conditionsFor({ fields }: Form, picks: Picks): Map<string, Condition> {
  const conditions = new Map<string, Condition>();
  for (const { name, expression, options } of fields) {
    const value = picks.get(name);
    if (value !== undefined && options.includes(value)) conditions.set(name, conditionFor(expression, value));
  }
  return conditions;
}

/** Which options are ruled out. Those of a picked field are judged by the other picks alone, so that it can be changed. */
export async function survey(model: Model, picks: Picks, { signal }: AsyncOptions): Promise<Answers["survey"]> {
  const [form, solver] = [formOf(model), solverOf(model)];
  const picked = conditionsFor(form, picks);
  const deadline = performance.now() / 1000 + SECONDS_TO_SURVEY;
  const ruledOut = new Map<Field, Cell[]>();
  async function judge(fields: readonly Field[], assume: Condition[]): Promise<Answers["survey"]["status"]> {
    const show = fields.map(({ expression }) => expression);
    const timeLimit = Math.max(deadline - performance.now() / 1000, Number.EPSILON);
    const { possible, status } = await solver.possibleAsync({ show, assume, signal, timeLimit });
    if (status === "stopped") return status;
    for (const [index, field] of fields.entries()) {
      ruledOut.set(
        field,
        field.options.filter((option) => !(possible[index] as Cell[]).includes(option)),
      );
    }
    return status;
  }

  const open = form.fields.filter(({ name }) => !picked.has(name));
  let status = form.fields.length > 0 ? await judge(open, [...picked.values()]) : "complete";
  for (const field of form.fields.filter(({ name }) => picked.has(name))) {
    const others = [...picked].flatMap(([name, condition]) => (name === field.name ? [] : [condition]));
    if (status !== "stopped" && (await judge([field], others)) === "stopped") status = "stopped";
  }
  const fields = form.fields.map((field) => ({
    name: field.name,
    options: field.options,
    ruledOut: ruledOut.get(field) ?? [],
  }));
  return { status, fields, isWhole: form.isWhole };
}

/** A solution with the picks; with an objective, the best. */
export async function complete(model: Model, picks: Picks, { signal }: AsyncOptions): Promise<Answers["complete"]> {
  const assume = [...conditionsFor(formOf(model), picks).values()];
  const { solution, ...result } = await solverOf(model).solveAsync({ assume, signal, timeLimit: SECONDS_TO_COMPLETE });
  return { ...result, lead: solution && { ...result, number: 1, solution, drawing: draw(model, solution) } };
}

/** The picks and conditions that cannot hold together. `model` is spent: only as requirements can picks have names. */
export async function blame(model: Model, picks: Picks, { signal }: AsyncOptions): Promise<Answers["blame"]> {
  for (const [name, condition] of conditionsFor(formOf(model), picks)) model.require(PICK_MARK + name, condition);
  const { conflict, ...result } = await whyAsync(model, { signal });
  return {
    ...result,
    conflict: conflict.filter((name) => !name.startsWith(PICK_MARK)),
    picked: conflict.flatMap((name) => (name.startsWith(PICK_MARK) ? [name.slice(PICK_MARK.length)] : [])),
  };
}
