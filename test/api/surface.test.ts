// Every name that users may rely on. A snapshot may grow (`npx vitest run test/api -u`), but nothing in it may go.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { ROOT, unriddle } from "../cli/executable.js";
import { exportsOf, signatureOf } from "./declarations.js";

const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

test("the entry points and the executables", () => {
  expect(Object.keys(manifest.exports)).toEqual([".", "./squares", "./parallel", "./package.json"]);
  expect(Object.keys(manifest.bin)).toEqual(["unriddle", "fzn-unriddle"]);
});

describe.each([
  ["library", "."],
  ["squares", "./squares"],
  ["parallel", "./parallel"],
])("the entry point for %s", (page, path) => {
  const entry = manifest.exports[path];
  const declarations = exportsOf(join(ROOT, entry.types));

  test("has the types and members of its snapshot", async () => {
    await expect(declarations.map(signatureOf).join("")).toMatchFileSnapshot(`surface/${page}.txt`);
  });

  test("exports no value that its types leave out", async () => {
    const values = Object.keys(await import(pathToFileURL(join(ROOT, entry.default)).href));
    expect(values.length).toBeGreaterThan(0);
    expect(declarations.map(({ name }) => name)).toEqual(expect.arrayContaining(values));
  });

  test("has a doc comment on each export, and on each public member of a class", () => {
    expect(declarations.filter(({ text }) => !text.startsWith("/**")).map(({ name }) => name)).toEqual([]);
    const classes = declarations.filter(({ text }) => text.includes("export declare class "));
    const bare = classes.flatMap(({ text }) => text.match(/(?<!\*\/\n)^ {4}(?!private |readonly name:)\w.*/gm) ?? []);
    expect(bare).toEqual([]);
  });

  test("has each export in its page of the docs", () => {
    const words = new Set(readFileSync(join(ROOT, `docs/${page}.md`), "utf8").match(/\w+/g));
    expect(declarations.map(({ name }) => name).filter((name) => !words.has(name))).toEqual([]);
  });
});

/** The usage line and the flags of a help text, without their descriptions. */
function synopsisOf(help: string): string {
  const flags = help.match(/^ {2}-\S+(?: \S+)*/gm) ?? [];
  const choices = help.replace(/\s+/g, " ").match(/(?<=\()choices: [^)]*/g) ?? [];
  return [help.slice(0, help.indexOf("\n")), ...flags, ...choices.map((list) => `  ${list}`), ""].join("\n");
}

function synopsesUnder(command: readonly string[]): string[] {
  const help = unriddle([...command, "--help"]).out;
  const names = help.match(/^Commands:\n(?:.+\n?)*/m)?.[0].match(/(?<=^ {2})(?!help )\w+/gm) ?? [];
  return [synopsisOf(help), ...names.flatMap((name) => synopsesUnder([...command, name]))];
}

test("the commands and their flags are those of the snapshot", async () => {
  const solver = spawnSync(process.execPath, [join(ROOT, manifest.bin["fzn-unriddle"]), "--help"], {
    encoding: "utf8",
  });
  await expect([...synopsesUnder([]), synopsisOf(solver.stdout)].join("\n")).toMatchFileSnapshot(
    "surface/commands.txt",
  );
});
