import { expect, test } from "vitest";
import { scratchFile, unriddle } from "./executable.js";

const sortedLines = (text: string) => text.trimEnd().split("\n").sort();
const PAIR = "enum Who {ana, ben}\nvar a[Who] in -1..0\nrequire a[ana] < a[ben]\n";

test("a listing, a sample and `possible` have the labels", () => {
  const model = `${PAIR}let g = [[a[p] + d for d in 1..2] for p in Who]\nshow a, g`;
  const line = "a = [ana: -1, ben: 0], g[Who][1..2] = [ana: [0, 1], ben: [1, 2]]\n";
  expect(unriddle(["solve", "-", "--all"], model).out).toBe(line);
  expect(unriddle(["sample", "-"], model).out).toBe(line);
  expect(unriddle(["possible", "-"], model).out).toContain("a[ben] in {0}\ng[ana][1] in {0}\n");
});

test("a listing has routes of any length, among other values", () => {
  const model =
    "var x in {7}\nvar n[1..3] in 1..3\nvar y in {8}\nvar m[2] in 0..1\nvar z in {9}\nrequire subcircuit(n) and circuit(m)";
  const routes = ["(no stops)", "1 2 1", "1 2 3 1", "1 3 1", "1 3 2 1", "2 3 2"];
  expect(sortedLines(unriddle(["solve", "-", "--all"], model).out)).toEqual(
    routes.map((route) => `x = 7, n = ${route.replace(/ (?=\d)/g, " -> ")}, y = 8, m = 0 -> 1 -> 0, z = 9`),
  );
});

test.each([
  ["solve", "Who,a\nana,-1\nben,0\n"],
  ["sample", "Who,a\nana,-1\nben,0\n"],
  ["solve --all", "a[ana],a[ben]\n-1,0\n"],
  ["sample --size 2", "a[ana],a[ben]\n-1,0\n-1,0\n"],
])("%s --csv", (command, out) => {
  expect(unriddle([...command.split(" "), "-", "--csv"], `${PAIR}minimize a[ana]`)).toMatchObject({ exit: 0, out });
});

test("--csv says how to get a row for each index, and does not go with --json", () => {
  expect(unriddle(["solve", "-", "--csv"], `${PAIR}var x in {1}`).err).toContain("`show a`");
  expect(unriddle(["solve", "-", "--csv", "--json"], PAIR)).toMatchObject({ exit: 2, out: "" });
});

test("a name cannot steer the terminal, or begin a line of its own", () => {
  const data = scratchFile("who.json", JSON.stringify({ Who: ["a\u001b[2J\nb"] }));
  const rules = '\nvar a[Who] in Who\nprefer "no": a[p] != p for p in Who';
  const refusal = unriddle(["solve", "-", "--data", data], `enum Who${rules}`).err;
  expect(refusal).toContain("no control characters");
  expect(refusal).not.toMatch(/\nb|[^\P{Cc}\n]/u);
  for (const command of [["solve"], ["solve", "--all"], ["possible"]]) {
    const { out, err } = unriddle([...command, "-"], `enum Who {"a\u001b[2J b"}${rules}`);
    expect(out).toContain("a\ufffd[2J b");
    expect(out + err).not.toMatch(/\nb|[^\P{Cc}\n]/u);
  }
});
