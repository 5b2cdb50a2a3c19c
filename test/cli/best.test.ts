// Gaps, hints, preferences and ranked objectives, on the command line.
import { join } from "node:path";
import { expect, test } from "vitest";
import { percent } from "../../src/cli/wording.js";
import { jsonLines, scratchFile, scratchFolder, unriddle } from "./executable.js";

const CLIMB = "var x in 1..100\nmaximize x";
const WISHES = 'var x, y in 0..9\nprefer "high" weight 3: x >= 7\nprefer "lo\\"w": x <= 2\nminimize x';

test("a solution's line has its objectives and what it breaks, and the last has the bound and the gap", () => {
  const merit = { objective: 1, objectives: [1, 7], broken: ['lo"w'] };
  for (const flags of [[], ["--all-optimal", "--limit", "1"]]) {
    const [found, last] = jsonLines(unriddle(["solve", "-", "--json", ...flags], WISHES).out);
    expect(found).toEqual({ solution: { x: 7, y: expect.any(Number) }, ...merit });
    expect(last).toMatchObject({ status: flags.length > 0 ? "satisfied" : "optimal", bound: 1, gap: 0 });
  }
  const { out, err } = unriddle(["solve", "-", "--all-optimal"], `${WISHES}\nshow x`);
  expect([out, err]).toEqual([
    'x = 7  (objectives 1, 7; breaks lo"w)\n',
    "The least penalty is 1; given that, the minimum is 7.\n1 solution.\n",
  ]);
});

test("--gap ends well, and says how far the best may be", () => {
  expect(unriddle(["solve", "-", "--gap", "25%", "--engine", "backtrack"], CLIMB)).toEqual({
    exit: 0,
    out: "x = 75\n",
    err: "The best so far is 75; there may be a better. None is above 100, so the gap is 25%.\n",
  });
  expect([0, 0.00012301, 0.07, 0.271, 1.5].map(percent)).toEqual(["0%", "0.013%", "7%", "28%", "150%"]);
});

test.each([
  [["--gap", "5"], "a share from 0 to 1"],
  [["--gap", "1"], "write 1%"],
  [["--gap", ""], "a share from 0 to 1"],
  [["--gap", "0.1", "--all-optimal"], "cannot be used with"],
])("%j is refused", (flags, message) => {
  expect(unriddle(["solve", "-", ...flags], CLIMB)).toMatchObject({ exit: 2, err: expect.stringContaining(message) });
});

test.each([
  '\ufeff{\r\n  "x": 41\r\n}\r\n',
  '{"solution":{"x":3},"objective":3}\n\n{"solution":{"x":41},"objective":41}\n{"status":"stopped","stats":{}}\n',
])("the hint %j is the first answer", (text) => {
  const { out } = unriddle(["solve", "-", "--limit", "1", "--hint", scratchFile("hint.json", text)], CLIMB);
  expect(out).toBe("x = 41  (objective 41)\n");
});

test.each([
  ["", /hint\.json is empty/],
  ["x = 41", /hint\.json is not valid JSON/],
  ['{"solution":{"x":3}}\n{"solu', /line 2 of .*hint\.json is not valid JSON/],
  ["[41]", /hint\.json must hold a JSON object/],
  ['{"status":"unsatisfiable","stats":{}}', /hint\.json is the output of a run that printed no solution/],
  ['{"y": 1}', /hint\.json: the hint names "y", but a solution shows x/],
])("the hint %j is refused", (text, message) => {
  const outcome = unriddle(["solve", "-", "--hint", scratchFile("hint.json", text)], CLIMB);
  expect(outcome).toEqual({ exit: 2, out: "", err: expect.stringMatching(message) });
});

test("a hinted name that is no member draws a warning", () => {
  const hint = scratchFile("hint.json", '{"who": ["eve", "ben"]}');
  const { out, err } = unriddle(["solve", "-", "--hint", hint], "enum Person {ana, ben}\nvar who[2] in Person");
  expect([out, err]).toEqual([
    expect.stringContaining(", ben]"),
    expect.stringMatching(/warning: .*who\[0\] is "eve"/),
  ]);
});

test("a count of the best never resumes from the checkpoint of a count of all", () => {
  const [whole, best] = ["whole", "best"].map((name) => ["count", "-", "--checkpoint", join(scratchFolder(), name)]);
  expect(unriddle(whole, WISHES).out).toBe("100\n");
  expect(unriddle([...whole, "--all-optimal"], WISHES)).toMatchObject({ exit: 2, out: "" });
  expect(unriddle([...best, "--all-optimal"], WISHES).out).toBe("10\n");
  expect(unriddle([...best, "--all-optimal"], WISHES)).toMatchObject({
    out: "10\n",
    err: expect.stringContaining("finished"),
  });
});
