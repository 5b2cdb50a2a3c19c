// Runs the examples in the README and docs/. A page's fenced blocks run in order, in a folder that holds examples/.
//
//   ```ts        A whole program. It must type-check and run. What it prints must be its `// => …` comments, or else
//                the ```text block that directly follows it, if it has either.
//   ```riddle    A whole model, which `solve` must accept; or refuse, if the fence ends in the word `broken`.
//   ```console   Each `$ command` runs in bash, and must print the lines under it (standard error included).
//
// A file name after any language (```riddle fowls.riddle) saves the block for later commands. In shown output, `...`
// stands for any text, a line of it for any lines, and times in seconds may differ. Other languages are not run.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { EXECUTABLE, ROOT, scratchFolder, unriddle } from "./cli/executable.js";
import { typeErrors } from "./package/typescript.js";

interface Block {
  readonly language: string;
  /** The words after the language. */
  readonly words: readonly string[];
  readonly text: string;
  readonly line: number;
  /** The `text` block that directly follows. */
  readonly output?: string;
}

function blocksOf(page: string): Block[] {
  const markdown = readFileSync(join(ROOT, page), "utf8");
  const fences = markdown.matchAll(/^( *)```(.*)\n((?:.*\n)*?)\1```$(?=\n+```text\n((?:.*\n)*?)```$|)/gm);
  return Array.from(fences, ({ 1: indent, 2: info, 3: body, 4: output, index }) => {
    const [language, ...words] = info.trim().split(/\s+/);
    const text = body.replace(new RegExp(`^${indent}`, "gm"), "");
    return { language, words, text, output, line: markdown.slice(0, index).split("\n").length };
  });
}

/** A folder as a reader would have it: the package installed, and the files that `blocks` name saved. */
function readersFolder(blocks: readonly Block[]): string {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/unriddle"));
  symlinkSync(EXECUTABLE, join(folder, "node_modules/.bin/unriddle"));
  symlinkSync(join(ROOT, "examples"), join(folder, "examples"));
  for (const { words, text } of blocks) if (words[0]?.includes(".")) writeFileSync(join(folder, words[0]), text);
  return folder;
}

function expectOutput(actual: string, shown: string): void {
  const tidy = (text: string): string =>
    `${text.trimEnd()}\n`.replace(/ +$/gm, "").replace(/(?<="seconds":)[\d.e-]+|\d+\.\d+(?= s\b)/g, "TIME");
  const pattern = tidy(shown)
    .replace(/[\\^$*+?.()|[\]{}]/g, "\\$&")
    .replace(/^ *(\\\.){3}\n/gm, "(?:.*\\n)*")
    .replace(/(\\\.){3}/g, ".*");
  // Comparing the texts themselves gives the clearer report.
  expect(new RegExp(`^${pattern}$`).test(tidy(actual)) ? tidy(shown) : tidy(actual)).toBe(tidy(shown));
}

const RUNNERS: Readonly<Record<string, (block: Block, folder: string) => void>> = {
  ts({ text, output }, folder) {
    writeFileSync(join(folder, "example.mts"), text);
    writeFileSync(join(folder, "example.mjs"), transformSync(text, { loader: "ts" }).code);
    const env = { ...process.env, FORCE_COLOR: "0" };
    const run = spawnSync(process.execPath, ["example.mjs"], { cwd: folder, env, encoding: "utf8", timeout: 60_000 });
    expect(run.status, run.stderr).toBe(0);
    const comments = Array.from(text.matchAll(/\/\/ => (.*)/g), (match) => match[1]);
    const shown = comments.length > 0 ? comments.join("\n") : output;
    if (shown !== undefined) expectOutput(run.stdout, shown);
    const nodeTypes = text.includes('"node:')
      ? ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")]
      : [];
    expect(typeErrors(folder, [...nodeTypes, "example.mts"])).toBe("");
  },

  riddle({ text, words }) {
    const { exit, err } = unriddle(["solve", "-", "--time-limit", "1"], text);
    expect(words.includes("broken") ? [2] : [0, 1, 3], err).toContain(exit);
  },

  console({ text }, folder) {
    expect(text).toMatch(/^\$ /);
    const env = { ...process.env, PATH: join(folder, "node_modules/.bin") + delimiter + process.env.PATH };
    for (const exchange of text.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = exchange.split("\n");
      const options = { cwd: folder, env, encoding: "utf8", timeout: 60_000 } as const;
      expectOutput(spawnSync("bash", ["-c", `exec 2>&1; ${command}`], options).stdout, shown.join("\n"));
    }
  },
};

function anchorsOf(path: string): string[] {
  const headings = readFileSync(path, "utf8").match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

const pages = ["", "docs/"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((file) => file.endsWith(".md"))
    .map((file) => folder + file),
);

describe.each(pages)("%s", (page) => {
  const blocks = blocksOf(page);
  blocks.forEach((block, index) => {
    if (!Object.hasOwn(RUNNERS, block.language)) return;
    test(`the ${block.language} block at line ${block.line}`, () => {
      RUNNERS[block.language](block, readersFolder(blocks.slice(0, index + 1)));
    });
  });

  test("links to the project's files and headings lead somewhere", () => {
    const prose = readFileSync(join(ROOT, page), "utf8").replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    const broken = [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
      const path = file ? join(ROOT, page, "..", file) : join(ROOT, page);
      return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
