// The architecture's import rules.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./cli/executable.js";

const PUBLIC_API = "index.ts";
const MEANING = ["model", "constraints", "evaluation"];

/** What each folder under src/ may import, besides itself. */
const MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  text: [],
  model: [],
  propagation: ["model"],
  encoding: ["model", "propagation"],
  constraints: ["model", "propagation", "encoding"],
  evaluation: ["model", "constraints"],
  presolve: MEANING,
  engines: [...MEANING, "presolve", "propagation", "encoding"],
  solve: ["text", ...MEANING, "presolve", "engines", "plain"],
  plain: [...MEANING, "engines", "language"],
  language: ["text", ...MEANING, "presolve"],
  [PUBLIC_API]: ["text", "model", "constraints", "solve", "language"],
  presentation: ["text", ...MEANING],
  data: ["text", "model", "language", "presentation"],
  squares: ["text", PUBLIC_API],
  flatzinc: ["text", ...MEANING, "presolve", "solve"],
  parallel: ["text", ...MEANING, "presolve", "engines", "solve"],
  cli: [
    "text",
    ...MEANING,
    "presolve",
    "engines",
    "solve",
    "language",
    "data",
    PUBLIC_API,
    "squares",
    "flatzinc",
    "parallel",
    "presentation",
  ],
};

/** The same for web/. Neither page knows the other, or the shell that loads it. */
const WEB_MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  common: [],
  model: ["common"],
  squares: ["common"],
  shell: ["common", "model", "squares"],
  "main.tsx": ["shell"],
  "vite.config.ts": [],
};

const files = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.replaceAll("\\", "/"));

/** For each file, the files (from src/) and packages that it imports, types included. */
const imports = new Map(files.map((file) => [file, importsOf(file)]));

const pages = readdirSync(join(ROOT, "web"), { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => posix.join("../web", file.replaceAll("\\", "/")));

const webImports = new Map(
  pages.map((file) => [file, importsOf(file).map((path) => (pages.includes(`${path}x`) ? `${path}x` : path))]),
);

function importsOf(file: string): string[] {
  const source = readFileSync(join(ROOT, "src", file), "utf8");
  const statements = source.matchAll(
    /^(?:(?:import|export)\s[^;"`(]*?\bfrom |import )"([^"]+)"|\bimport\("([^"]+)"\)/gm,
  );
  return Array.from(statements, (match) => match[1] ?? match[2]).map((path) =>
    path.startsWith(".") ? posix.join(posix.dirname(file), path).replace(/\.js$/, ".ts") : path,
  );
}

function layerOf(file: string): string {
  return file.split("/")[0];
}

function importsWhere(isWanted: (file: string, imported: string) => boolean): string[] {
  return [...imports].flatMap(([file, list]) =>
    list.filter((imported) => isWanted(file, imported)).map((imported) => `${file} imports ${imported}`),
  );
}

test("every folder has a rule, and its imports are seen", () => {
  expect([...new Set(files.map(layerOf))].sort()).toEqual(Object.keys(MAY_IMPORT).sort());
  expect(imports.get(PUBLIC_API)).toContain("model/model.ts");
});

test("a folder imports only what its rule allows", () => {
  const isAllowed = (from: string, to: string): boolean => from === to || MAY_IMPORT[from].includes(to);
  expect(importsWhere((file, to) => imports.has(to) && !isAllowed(layerOf(file), layerOf(to)))).toEqual([]);
});

test("only the command line and parallel search import Node's modules, or any package but the one for CSV", () => {
  const isForNode = (file: string): boolean => ["cli", "parallel"].includes(layerOf(file));
  const isForCsv = (file: string, imported: string): boolean =>
    imported === "papaparse" && ["data", "presentation"].includes(layerOf(file));
  const packages = importsWhere(
    (file, imported) => !imports.has(imported) && !isForNode(file) && !isForCsv(file, imported),
  );
  expect(packages).toEqual([]);
});

test("what a global means, and its decomposition, need none of its propagation", () => {
  const definitions = files.filter((file) => /^constraints\/.+\/definition\.ts$/.test(file));
  const reached = new Set(["evaluation/evaluate.ts", "presolve/normal-form/decompose.ts", ...definitions]);
  for (const file of reached) for (const imported of imports.get(file) ?? []) reached.add(imported);
  expect(reached).toContain("constraints/circuit/definition.ts");
  expect([...reached].filter((file) => /^(propagation|encoding)\//.test(file))).toEqual([]);
});

function cyclesIn(graph: ReadonlyMap<string, readonly string[]>): string[] {
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (file: string, path: readonly string[]): void => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" -> "));
    else if (!finished.has(file)) {
      for (const imported of graph.get(file) ?? []) visit(imported, [...path, file]);
      finished.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

test("there is no import cycle", () => {
  expect(cyclesIn(imports)).toEqual([]);
});

test("the playground reaches the library only by its public names", () => {
  const imported = [...webImports.values()].flat();
  expect(imported).toContain("unriddle/data");
  expect(imported.filter((path) => path.startsWith("../src/"))).toEqual([]);
});

test("the playground's folders import only what their rules allow, and in no cycle", () => {
  const folderOf = (file: string): string => file.split("/")[2];
  expect([...new Set(pages.map(folderOf))].sort()).toEqual(Object.keys(WEB_MAY_IMPORT).sort());
  expect(webImports.get("../web/shell/routes.ts")).toContain("../web/model/page.tsx");
  const strays = [...webImports].flatMap(([file, list]) => {
    const allowed = [folderOf(file), ...WEB_MAY_IMPORT[folderOf(file)]];
    return list.filter((to) => webImports.has(to) && !allowed.includes(folderOf(to))).map((to) => `${file}: ${to}`);
  });
  expect(strays).toEqual([]);
  expect(cyclesIn(webImports)).toEqual([]);
});
