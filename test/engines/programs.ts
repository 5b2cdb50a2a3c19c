// Runs the programs that `emit` prints.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { scratchFolder } from "../cli/executable.js";

export interface Printed {
  readonly lines: string[];
  readonly warnings: string[];
}

/** Only so that loops that never end fail their test, in milliseconds. */
const PATIENCE = 20_000;
const STRICT_C = ["-std=c11", "-Werror=format", "-Werror=overflow", "-fsanitize=undefined", "-fno-sanitize-recover"];
const END = "end of program";

export function runJavaScript(sources: readonly string[]): Printed[] {
  const runs = sources.map((): Printed => ({ lines: [], warnings: [] }));
  const consoles = runs.map(({ lines, warnings }) => ({
    log: (line: string) => lines.push(line),
    error: (line: string) => warnings.push(line),
  }));
  const calls = sources.map((source, index) => `((console) => {\n${source}})(consoles[${index}]);`);
  runInNewContext(
    `"use strict";\nconst { Math } = globalThis;\n${calls.join("\n")}`,
    { consoles },
    { timeout: PATIENCE },
  );
  return runs;
}

/** A program whose top-level names end in `suffix`, so that many fit in one file. */
function renamed(source: string, suffix: number): string {
  const declared = source.matchAll(/^(?:static [\w *]*?|int |struct )([\p{L}\d_]+)(?:[([;]| [{=])/gmu);
  const members = [...source.matchAll(/^enum \{[^}]*/gm)].flatMap(([text]) => [...text.matchAll(/([\p{L}\d_]+) = /gu)]);
  const lists = source.match(/^static (?:int|long long|bool) [^{}\n]*;$/gm) ?? [];
  const further = lists.flatMap((line) => [...line.matchAll(/, ([\p{L}\d_]+)(?=[[,;]| =)/gu)]);
  const names = [...declared, ...members, ...further].map(([, name]) => name);
  const definitions = names.map((name) => `#define ${name} ${name}_of_${suffix}`);
  return [...definitions, source, ...names.map((name) => `#undef ${name}`)].join("\n");
}

function run(program: string, args: readonly string[]) {
  const result = spawnSync(program, args, { encoding: "utf8", timeout: 3 * PATIENCE, maxBuffer: 2 ** 28 });
  if (result.status !== 0) throw new Error(`${program} failed: ${result.error ?? result.stderr.slice(-2000)}`);
  return result;
}

/** One call of the compiler serves them all. */
export function runC(sources: readonly string[], flags: readonly string[] = []): Printed[] {
  const program = join(scratchFolder(), "programs");
  const mains = sources.map((_, index) => `main_of_${index}`);
  const driver = `int main(void) {
    int (*mains[])(void) = {${mains.join(", ")}};
    for (int index = 0; index < ${mains.length}; index++) {
      if (mains[index]() != 0) return 1;
      fputs("${END}\\n", stdout);
      fputs("${END}\\n", stderr);
    }
    return 0;
  }`;
  writeFileSync(`${program}.c`, [...sources.map(renamed), driver].join("\n"));
  run("gcc", [...STRICT_C, ...flags, "-o", program, `${program}.c`]);
  const { stdout, stderr } = run(program, []);
  const [lines, warnings] = [stdout, stderr].map((text) =>
    text.split(`${END}\n`).map((part) => part.split("\n").filter(Boolean)),
  );
  return sources.map((_, index) => ({ lines: lines[index], warnings: warnings[index] }));
}
