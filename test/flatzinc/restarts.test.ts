import { expect, test } from "vitest";
import { runLength } from "../../src/engines/learning/core/restarts.js";
import { dictated } from "../../src/flatzinc/hinting.js";
import type { RestartPolicy } from "../../src/model/problem.js";
import { Inquiry } from "../../src/solve/inquiry.js";
import { problemOf } from "./solving.js";

test.each([
  ["restart_constant(3)", [3, 3, 3, 3]],
  ["restart_linear(3)", [3, 6, 9, 12]],
  ["restart_geometric(1.5, 8)", [8, 12, 18, 27]],
  ["restart_luby(0)", [1, 1, 2, 1]],
])("%s gives its runs their lengths", (annotation, lengths) => {
  const policy = problemOf(`solve :: ${annotation} satisfy;`).restarts as RestartPolicy;
  expect(lengths.map((_, run) => runLength(policy, run))).toEqual(lengths);
});

test("a strict search restarts only if it is told to, and ends the same", () => {
  // Eight queens, whose conflicts no presolve foresees.
  const names = Array.from({ length: 8 }, (_, row) => `q${row}`);
  const text = (annotation: string) => `${names.map((name) => `var 1..8: ${name} :: output_var;`).join("")}
    ${names.flatMap((name, row) => names.slice(0, row).flatMap((other, above) => [0, row - above, above - row].map((shift) => `constraint int_lin_ne([1, -1], [${name}, ${other}], ${shift});`))).join("")}
    solve :: int_search([${names}], input_order, indomain_min, complete) ${annotation} satisfy;`;
  const [plain, none, restarting] = ["", ":: restart_none", ":: restart_constant(1)"].map((annotation) => {
    const inquiry = new Inquiry(
      { problem: dictated(problemOf(text(annotation)), true), assemble: Array.from<number> },
      "list",
      {},
    );
    const found: string[] = [];
    while (inquiry.status === undefined) if (inquiry.step() === "solution") found.push(inquiry.values.join());
    return { found, nodes: inquiry.stats.nodes };
  });
  expect(plain.found).toHaveLength(92);
  expect(none).toEqual(plain);
  expect(restarting.found).toEqual(plain.found);
  expect(restarting.nodes).toBeGreaterThan(plain.nodes);
});
