import { expect, it } from "vitest";
import { evaluateNodes } from "../../src/evaluation/evaluate.js";
import { parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { valuesOf } from "../../src/model/domain.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { dominancesOf } from "../../src/presolve/structure/dominance.js";

const presolved = (text) => finish(presolve(finish(compile(parse(text))).problem));

it.each([
  ["minimize 3*a + 4*b + 5*c", [[0, 1]]],
  ["var total in 0..99\nrequire total == 3*a + 4*b + 5*c\nminimize total", [[0, 1]]],
  ["var total in 13..99\nrequire total == 3*a + 4*b + 5*c\nminimize total", []],
  ["require a * b != 2\nminimize 3*a + 4*b + 5*c", []],
  ["minimize 5*a + 4*b + 6*c", []],
])("a cheaper item that covers more stands in for another: %s", (rest, pairs) => {
  const text = `var a, b, c in 0..4\nrequire 3*a + 2*b + 7*c >= 11\n${rest}`;
  expect(finish(dominancesOf(presolved(text)))).toEqual(pairs);
});

it("on seeded models, some best solution meets all of the dominances", () => {
  let pairs = 0;
  for (let seed = 0; seed < Number(process.env.MODELS ?? 300); seed++) {
    const random = new Random(seed);
    const pick = (...items) => items[random.below(items.length)];
    const sum = () => ["a", "b", "c", "d"].map((name) => `${pick(0, 1, 1, 2, 2, 3, -1)}*${name}`).join(" + ");
    const row = () => `require ${sum()} ${pick("<=", ">=", ">=", "==")} ${2 + random.below(6)}`;
    const sense = pick("minimize", "maximize");
    const text = `var a, b in ${pick("0..1", "0..3", "-1..2")}\nvar c in ${pick("0..2", "{0, 1, 3}")}\nvar d in 0..2
      ${row()}\n${pick("", row(), row(), "require a != d", "require abs(c - 1) + a >= 1")}
      ${pick(`${sense} ${sum()}`, `${sense} 2*(${sum()}) + max(a, d)`, `var t in ${pick(-9, 3)}..${pick(7, 30)}\nrequire t == ${sum()}\n${sense} t`)}`;
    const ready = presolved(text);
    if (ready.kind !== "ready") continue;
    const { nodes, variables, constraints, objective } = ready.problem;
    const { min, max } = ready.ranges;
    const found = finish(dominancesOf(ready));
    const values = new Float64Array(nodes.length);
    const best = [Infinity, Infinity];
    const visit = (depth) => {
      if (depth < variables.length) for (values[depth] of valuesOf(variables[depth].domain)) visit(depth + 1);
      if (depth < variables.length) return;
      evaluateNodes(nodes, [...nodes.keys()], values);
      if (constraints.some(({ node }) => values[node] !== 1)) return;
      const cost = (sense === "maximize" ? -1 : 1) * values[objective.node] + 0;
      best[0] = Math.min(best[0], cost);
      if (found.every(([better, worse]) => values[worse] === min[worse] || values[better] === max[better]))
        best[1] = Math.min(best[1], cost);
    };
    visit(0);
    expect(best[1], text).toBe(best[0]);
    pairs += found.length;
  }
  expect(pairs).toBeGreaterThan(100);
});
