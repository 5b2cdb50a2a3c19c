// Every name that users may rely on. A snapshot may grow (`npx vitest run test/api -u`), and released.test.ts sees
// that nothing released goes from it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { ROOT } from "../cli/executable.js";
import { exportsOf, signatureOf, unnamedTypesIn } from "./declarations.js";
import { synopses } from "./help.js";

const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

test("the entry points and the executables", () => {
  expect(Object.keys(manifest.exports)).toEqual([".", "./squares", "./data", "./parallel", "./package.json"]);
  expect(Object.keys(manifest.bin)).toEqual(["unriddle", "fzn-unriddle"]);
});

describe.each([
  ["library", "."],
  ["squares", "./squares"],
  ["data", "./data"],
  ["parallel", "./parallel"],
])("the entry point for %s", (page, path) => {
  const entry = manifest.exports[path];
  const declarations = exportsOf(join(ROOT, entry.types));

  test("has the types and members of its snapshot", async () => {
    const unnamed = unnamedTypesIn(declarations, exportsOf(join(ROOT, manifest.exports["."].types)));
    const signatures = [...declarations.map(signatureOf), ...unnamed.map((type) => `unnamed ${signatureOf(type)}`)];
    await expect(signatures.join("")).toMatchFileSnapshot(`surface/${page}.txt`);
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

test("the commands and their flags are those of the snapshot", async () => {
  await expect(synopses()).toMatchFileSnapshot("surface/commands.txt");
});
