// What was released keeps working. Each folder in released/ holds a version's snapshots as they stood, and programs
// written against it with what they printed. Nothing there is ever edited, and `vitest -u` does not write there.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { ROOT, scratchFolder } from "../cli/executable.js";
import { typeErrors } from "../package/typescript.js";
import { brokenNames } from "./compatibility.js";
import { lostUses, synopses } from "./help.js";

const RELEASED = join(ROOT, "test/api/released");

/** A project that has the built package installed. */
function userProject(): string {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  mkdirSync(join(project, "node_modules"));
  symlinkSync(ROOT, join(project, "node_modules/unriddle"), "junction");
  return project;
}

describe.each(readdirSync(RELEASED))("version %s", (version) => {
  const frozen = (name: string): string => readFileSync(join(RELEASED, version, name), "utf8");

  const entries = [
    ["unriddle", "library.txt"],
    ["unriddle/squares", "squares.txt"],
    ["unriddle/parallel", "parallel.txt"],
    ["unriddle/data", "data.txt"],
  ].filter(([, file]) => existsSync(join(RELEASED, version, file)));

  test.each(entries)("%s has every name, member and argument", async (specifier, file) => {
    const library = { specifier: "unriddle", surface: frozen("library.txt") };
    expect(brokenNames(userProject(), { specifier, surface: frozen(file) }, library)).toEqual({});
    const built = await import(pathToFileURL(createRequire(import.meta.url).resolve(specifier)).href);
    expect(
      frozen(file)
        .match(/(?<=^function )\w+/gm)
        ?.filter((name) => !(name in built)),
    ).toEqual([]);
  });

  test("the executables have every command, argument, flag and choice", () => {
    expect(lostUses(frozen("commands.txt"), synopses())).toEqual([]);
  });

  test("its programs compile, and print what they did", () => {
    const project = userProject();
    cpSync(join(RELEASED, version, "programs"), project, { recursive: true });
    const programs = readdirSync(project).filter((name) => name.endsWith(".ts"));
    expect(programs).not.toEqual([]);
    expect(typeErrors(project, ["--noEmit", "false", ...programs])).toBe("");
    for (const stem of programs.map((name) => name.slice(0, -".ts".length))) {
      const printed = execFileSync(process.execPath, [`${stem}.js`], { cwd: project, encoding: "utf8" });
      expect(printed, stem).toBe(frozen(`programs/${stem}.txt`));
    }
  });
});

describe("the guard", () => {
  /** A declaration as released, and as it is today. `N` stands for its name. */
  type Change = [released: string, today: string];

  function namesBrokenBy(changes: Record<string, Change>): string[] {
    const project = userProject();
    const side = (index: number): string[] =>
      Object.entries(changes).map(([name, change]) => `${change[index].replace(/\bN\b/, name)}\n`);
    writeFileSync(
      join(project, "today.d.ts"),
      side(1)
        .map((text) => `export declare ${text}`)
        .join(""),
    );
    const broken = brokenNames(project, { specifier: "./today.js", surface: side(0).join("") });
    return [...new Set(Object.keys(broken).map((name) => name.split(".")[0]))].sort();
  }

  test("notices each kind of loss in the types", () => {
    const losses: Record<string, Change> = {
      dropped: ["function N(): void;", "function other(): void;"],
      lastArgument: ["function N(a: number, b?: number): void;", "function N(a: number): void;"],
      requiredArgument: ["function N(a?: number): void;", "function N(a: number): void;"],
      option: ["function N(o?: { a?: 1; b?: 1 }): void;", "function N(o?: { a?: 1 }): void;"],
      overload: ["function N(a: 1): 1;\nfunction overload(a: 2): 2;", "function N(a: 2): 2;"],
      Dropped: ["interface N { a: 1 }", "interface Other { a: 1 }"],
      Optional: ["interface N { a: 1; b?: 1 }", "interface N { a: 1 }"],
      Inner: ["interface N { a: { b: 1; c?: 1 }[] }", "interface N { a: { b: 1 }[] }"],
      Uncertain: ["interface N { a: 1 }", "interface N { a?: 1 }"],
      RequiredOptions: ["interface N { a?: 1 }", "interface N { a?: 1; b: 1 }"],
      Choice: ['type N = "a" | "b";', 'type N = "a";'],
      Method: ["class N {\n    a(): void;\n    b(): void;\n}", "class N { a(): void }"],
      Narrowed: ["class N {\n    a(x: 1 | 2): void;\n}", "class N { a(x: 1): void }"],
      Shortened: ["class N {\n    a(x: 1, y?: 1): void;\n}", "class N { a(x: 1): void }"],
      Constructed: ["class N {\n    constructor(a: 1 | 2);\n}", "class N { constructor(a: 1) }"],
      Whole: ["type N = Part[];\nunnamed interface Part { a: 1; b?: 1 }", "type N = { a: 1 }[];"],
      OnlyType: ["class N {\n    a: 1;\n}", "interface N { a: 1 }"],
    };
    expect(namesBrokenBy(losses)).toEqual(Object.keys(losses).sort());
  });

  test("lets the types grow", () => {
    const additions: Record<string, Change> = {
      argument: ["function N(a: 1): void;", "function N(a: 1 | 2, b?: 1): void;"],
      option: ["function N(o?: { a?: 1 }): void;", "function N(o?: { a?: 1; b?: 1 }): void;"],
      overload: ["function N(a: 1, b: 1): 1;", "function N(a: 1, b: 1): 1; export function overload(): 2;"],
      use: ["function N(a: Grown): Field;", "function N(a: Grown): Field;"],
      Field: ["interface N { a: 1 }", "interface N { a: 1; b: 1; c?: 1 }"],
      Inherited: ["interface N { a: 1 }", "interface N extends Field {}"],
      WiderOptions: ["interface N { a?: 1 }", "interface N { a?: 1 | 2; b?: 1 }"],
      Choice: ['type N = "a";', 'type N = "a" | "b";'],
      Grown: ["class N {\n    a(x: 1): void;\n}", "class N { private c; a(x: 1, y?: 1): void; b(): void }"],
    };
    expect(namesBrokenBy(additions)).toEqual([]);
  });

  test("notices each kind of loss in the commands, and lets them grow", () => {
    const released = 'Usage: u a [options] <file> [more]\n  -x, --ex\n  --in <n>\n  choices: "c", "d"\n';
    const grown = 'Usage: u a [options] [f] [g] [h]\n  -x, --ex [how]\n  --in <m>\n  --new\n  choices: "c", "e", "d"\n';
    expect(lostUses(released, `Usage: u b [options]\n\n${grown}`)).toEqual([]);
    expect(lostUses(released, 'Usage: u a [options] <file>\n  --ex <how>\n  --in\n  choices: "c"\n')).toEqual([
      "u a with 2 arguments",
      "u a -x",
      "u a --ex",
      "u a --in VALUE",
      'u a "d"',
    ]);
    expect(lostUses(released, released.replace("u a", "u b"))).toHaveLength(7);
  });
});
