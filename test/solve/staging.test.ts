// Compiling a large model is a stage of the question, under its limits. Work is told by what is read, not by the clock.
import { expect, test } from "vitest";
import {
  countAsync,
  type Expression,
  explainAsync,
  Model,
  solutions,
  solve,
  solveAsync,
  whyAsync,
} from "../../src/index.js";

/** A model with one solution. */
function fixedRow(length: number): { model: Model; items: Expression[] } {
  const model = new Model();
  const items = model.ints("item", length, { min: 0, max: length });
  for (const [index, item] of items.entries()) model.require(item.equals(index));
  return { model, items };
}

const QUESTIONS = Object.entries({ solveAsync, countAsync, whyAsync, explainAsync });

test.each(QUESTIONS)("%s hears a signal while it compiles", async (_, ask) => {
  const { model } = fixedRow(20_000);
  const controller = new AbortController();
  const watch = (index: number, onRead: () => void): void => {
    const { condition } = model.requirements[index];
    const { operands } = condition;
    Object.defineProperty(condition, "operands", {
      get() {
        onRead();
        return operands;
      },
    });
  };
  let isLastRead = false;
  watch(0, () => controller.abort());
  watch(19_999, () => {
    isLastRead = true;
  });
  expect(await ask(model, { signal: controller.signal })).toMatchObject({
    status: "stopped",
    reason: "it was interrupted",
  });
  expect(isLastRead).toBe(false);
});

test("a question that stops before it has compiled has no solution and no objective", () => {
  const { model, items } = fixedRow(3);
  model.minimize(items[0]);
  const { stats, ...result } = solve(model, { timeLimit: 0 });
  expect(result).toEqual({ status: "stopped", reason: "the time limit of 0 s was reached", solution: undefined });
  expect(stats).toMatchObject({ engine: "presolve", nodes: 0 });
});

test("a question is about the model as it stood when it was asked", async () => {
  const { model, items } = fixedRow(5000);
  const listing = solutions(model, { show: items[7] });
  const [solved, counted, conflict] = [solveAsync(model), countAsync(model), whyAsync(model)];
  model.maximize(model.int("later", { min: 1, max: 5 }));
  model.require(items[0].equals(1));

  expect([...listing]).toEqual([7]);
  expect(listing.status).toBe("complete");
  expect(Object.keys((await solved).solution ?? {})).toEqual(["item"]);
  expect((await counted).count).toBe(1n);
  expect((await conflict).status).toBe("satisfied");
  expect(solve(model).status).toBe("unsatisfiable");
});
