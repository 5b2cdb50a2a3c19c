import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Command } from "commander";
import { UsageError } from "./errors.js";
import { print } from "./output.js";

/** The executable is a CommonJS file in dist/, which is shipped beside examples/. */
const FOLDER = join(__dirname, "..", "examples");

export function addExamplesCommand(program: Command): void {
  program
    .command("examples")
    .description("list the bundled examples, or print one")
    .argument("[name]", "the example to print")
    .action((name: string | undefined) => {
      const files = readdirSync(FOLDER).sort((left, right) => (nameOf(left) < nameOf(right) ? -1 : 1));
      return print(name === undefined ? catalogue(files) : textOf(find(name, files)));
    });
}

/** A model's data has the same name as the model, and so keeps its extension. */
function nameOf(file: string): string {
  return file.replace(/\.(riddle|txt)$/, "");
}

function textOf(file: string): string {
  return readFileSync(join(FOLDER, file), "utf8");
}

function find(name: string, files: readonly string[]): string {
  const found = files.find((file) => file === name || nameOf(file) === name);
  if (found !== undefined) return found;
  throw new UsageError(`there is no example "${name}"; there are: ${files.map(nameOf).join(", ")}`);
}

function catalogue(files: readonly string[]): string {
  const width = Math.max(...files.map((file) => nameOf(file).length));
  const rows = files.map((file) => `${nameOf(file).padEnd(width)}  ${summaryOf(file)}`);
  return `${rows.join("\n")}\n\nTry: unriddle examples fowls | unriddle solve - --all`;
}

/** A model's first line is a comment that sums it up. */
function summaryOf(file: string): string {
  const { name, ext } = parse(file);
  if (ext === ".txt") return "A Squares puzzle, for `unriddle squares`";
  if (ext !== ".riddle") return `Data for ${name}`;
  return textOf(file).split("\n", 1)[0].slice("//".length).trim();
}
