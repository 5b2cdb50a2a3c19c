import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { jsonLines, scratchFile, unriddle } from "../cli/executable.js";
import { fznUnriddle, SOLVER } from "./solving.js";

const COMPLETE = "==========\n";
const ONE_OF_THREE = "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete)";
/** Its search annotation names a variable that is not output. */
const PROJECTED = `var 1..3: x :: output_var; var 1..4: y; constraint int_lt(x, y);
  solve :: int_search([y, x], input_order, indomain_max, complete) satisfy;`;

function printed(...values: number[]): string {
  return values.map((value) => `x = ${value};\n----------\n`).join("");
}

/** Any solution is easy; a proof of the best must rule out 30 pigeons in 29 holes, pair by pair. */
function pigeons(): string {
  const names = Array.from({ length: 30 }, (_, index) => `p${index}`);
  const pairs = names.flatMap((name, index) => names.slice(0, index).map((other) => [name, other]));
  return `var 0..1: x :: output_var; ${names.map((name) => `var 1..29: ${name};`).join("")}
    ${pairs.map((pair) => `constraint int_lin_ne([1, -1, 100], [${pair}, x], 0);`).join("")}
    solve :: int_search([x], input_order, indomain_max, complete) minimize x;`;
}

test.each<[string[], string, string]>([
  [[], "satisfy", printed(1)],
  [["-i"], "satisfy", printed(1)],
  [["-a"], "satisfy", printed(1, 2, 3) + COMPLETE],
  [["-n", "2", "-p", "4", "-r", "-5"], "satisfy", printed(1, 2)],
  [["-n", "9"], "satisfy", printed(1, 2, 3) + COMPLETE],
  [[], "maximize x", printed(3) + COMPLETE],
  [["-f"], "maximize x", printed(3) + COMPLETE],
  [["-i"], "maximize x", printed(1, 2, 3) + COMPLETE],
  [["-a"], "maximize x", printed(1, 2, 3) + COMPLETE],
  [["-a"], "maximize 7", printed(1) + COMPLETE],
])("%j with %s", (flags, goal, out) => {
  expect(fznUnriddle(flags, `${ONE_OF_THREE} ${goal};`)).toEqual({ exit: 0, out, err: "" });
});

test.each([[[]], [["-f"]]])("a warm start comes first, and only once, with %j", (flags) => {
  const text = `${ONE_OF_THREE} :: warm_start_array([warm_start([x, 7], [2, 7]), warm_start([x], [3])])`;
  const { out, err } = fznUnriddle([...flags, "-a"], `${text} satisfy;`);
  expect([out, err]).toEqual([printed(2, 1, 3) + COMPLETE, ""]);
  expect(fznUnriddle([...flags, "-a", "-s"], `${text} maximize x;`).out).toMatch(
    /^x = 2;\n[\s\S]*objective=3\n.*objectiveBound=3\n/,
  );
});

test("arrays keep their dimensions, and constants their places", () => {
  const { out } = fznUnriddle(
    [],
    `var -5000000000..-5000000000: x; array [1..0] of var int: none :: output_array([1..0]) = [];
    array [1..2] of var int: row :: output_array([0..0, 3..4]) = [x, 7]; var bool: b :: output_var = true; solve satisfy;`,
  );
  expect(out).toBe("none = array1d(1..0, []);\nrow = array2d(0..0, 3..4, [-5000000000, 7]);\nb = true;\n----------\n");
});

test("a listing never repeats a solution for a variable that is not output", () => {
  expect(fznUnriddle(["-a"], PROJECTED).out).toBe(printed(3, 2, 1) + COMPLETE);
  expect(fznUnriddle(["-a", "-f"], PROJECTED).out.match(/\d/g)?.sort()).toEqual(["1", "2", "3"]);
});

test("no solution is a marker and exit 0, and statistics follow it", () => {
  const { exit, out } = fznUnriddle(["-s"], "constraint bool_eq(false, true); solve satisfy;");
  expect(exit).toBe(0);
  expect(out).toMatch(/^=====UNSATISFIABLE=====\n(%%%mzn-stat: \w+=.+\n)+%%%mzn-stat-end\n$/);
});

test.each<[string[], string]>([
  [["-x"], "there is no option -x"],
  [["-n", "few"], "-n needs a whole number"],
  [[], "<stdin>:1:5: floats are not supported"],
])("%j on a model with floats is refused", (flags, message) => {
  expect(fznUnriddle(flags, "var float: f; solve satisfy;")).toEqual({
    exit: 2,
    out: "",
    err: expect.stringContaining(message),
  });
});

describe("search annotations", () => {
  test.each([
    ["indomain_median", [3, 4, 1, 18]],
    ["indomain_middle", [4, 3, 1, 18]],
    ["indomain_interval", [1, 3, 4, 18]],
    ["indomain_reverse_split", [18, 4, 3, 1]],
    ["outdomain_min", [18, 4, 3, 1]],
    ["outdomain_median", [18, 1, 4, 3]],
  ])("%s orders the values", (choice, order) => {
    const text = `var {1, 3, 4, 18}: x :: output_var; solve :: int_search([x], input_order, ${choice}, complete) satisfy;`;
    expect(fznUnriddle(["-a"], text).out).toBe(printed(...order) + COMPLETE);
  });

  test.each(["indomain_random", "indomain_split_random", "outdomain_random", "outdomain_median"])(
    "%s loses no value",
    (choice) => {
      const text = `var 1..9: x :: output_var; solve :: int_search([x], dom_w_deg, ${choice}, complete) satisfy;`;
      expect(fznUnriddle(["-a"], text).out.match(/\d/g)?.sort().join("")).toBe("123456789");
    },
  );

  test.each(["occurrence", "most_constrained"])("%s takes the busier variable first", (choice) => {
    const text = `var 1..3: x :: output_var; var 1..3: y; var 1..3: z; constraint int_ne(x, y); constraint int_ne(y, z);
      solve :: int_search([x, y], ${choice}, indomain_min, complete) satisfy;`;
    expect(fznUnriddle([], text).out).toBe(printed(2));
  });

  test("one that is not followed draws a warning, unless the search is free", () => {
    const text = `${ONE_OF_THREE} :: relax_and_reconstruct([x], 50) satisfy;`;
    expect(fznUnriddle([], text).err).toBe("warning: the annotation relax_and_reconstruct is not followed\n");
    expect(fznUnriddle(["-f"], text).err).toBe("");
  });
});

describe("a variable without bounds", () => {
  test("is followed past 32 bits", () => {
    const text = "var int: x :: output_var; constraint int_le(x, -5000000000); solve maximize x;";
    expect(fznUnriddle([], text).out).toBe(printed(-5000000000) + COMPLETE);
  });

  test("has no optimum where it can grow for ever", () => {
    expect(fznUnriddle(["-t", "1000"], "var int: x :: output_var; solve maximize x;").out).not.toMatch(/={10}|UNSAT/);
  });
});

describe("a stop", () => {
  test("before any solution leaves the answer unknown", () => {
    expect(fznUnriddle(["-t", "1"], pigeons())).toEqual({ exit: 0, out: "=====UNKNOWN=====\n", err: "" });
  });

  test.each(["SIGTERM", "SIGINT"] as const)("by %s prints the best so far", async (signal) => {
    const child = spawn(process.execPath, [SOLVER, "-v", scratchFile("pigeons.fzn", pigeons())]);
    onTestFinished(() => void child.kill("SIGKILL"));
    let out = "";
    child.stdout.on("data", (chunk) => (out += chunk));
    child.stderr.on("data", (chunk) => String(chunk).includes("best 1") && child.kill(signal));
    const [exit] = await once(child, "close");
    expect({ exit, out }).toEqual({ exit: 0, out: printed(1) });
  });
});

test("unriddle solve and count take a .fzn file", () => {
  const file = scratchFile("projected.fzn", PROJECTED);
  expect(unriddle(["count", file]).out).toBe("3\n");
  expect(unriddle(["solve", file, "--all"]).out.trim().split("\n").sort()).toEqual(["x = 1", "x = 2", "x = 3"]);
  expect(unriddle(["why", file])).toMatchObject({
    exit: 2,
    err: expect.stringContaining("only solve, count and sample"),
  });
  const grid = `var 1..3: x; var bool: b :: output_var = false;
    array [1..4] of var int: grid :: output_array([1..2, 1..2]) = [x, 5, 6, x]; solve maximize x;`;
  expect(jsonLines(unriddle(["solve", scratchFile("grid.fzn", grid), "--json"]).out)[0]).toEqual({
    solution: {
      b: false,
      grid: [
        [3, 5],
        [6, 3],
      ],
    },
    objective: 3,
  });
});
