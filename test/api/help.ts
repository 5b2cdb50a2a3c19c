// Reads the commands, arguments and flags from the executables' help.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, unriddle } from "../cli/executable.js";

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

/** A paragraph for each command of each executable. */
export function synopses(): string {
  const solver = spawnSync(process.execPath, [join(ROOT, "dist/fzn-unriddle.cjs"), "--help"], { encoding: "utf8" });
  return [...synopsesUnder([]), synopsisOf(solver.stdout)].join("\n");
}

/** Each way of calling a command that its paragraph allows: a number of arguments, a flag, or a flag's choice. */
function usesOf(synopsis: string): string[] {
  const [usage, ...lines] = synopsis.trim().split("\n");
  const [, command, rest] = /^Usage: (.*?) \[options\](.*)/.exec(usage) ?? [];
  const places = rest.match(/[<[]\S+/g) ?? [];
  const least = places.filter((place) => place.startsWith("<")).length;
  const uses = Array.from({ length: places.length - least + 1 }, (_, extra) => `with ${least + extra} arguments`);
  for (const line of lines) {
    const [, flags = "", bracket] = /^ {2}(-[^<[]*)([<[])?/.exec(line) ?? [];
    for (const flag of flags.match(/-[\w-]+/g) ?? []) {
      if (bracket !== "<") uses.push(flag);
      if (bracket !== undefined) uses.push(`${flag} VALUE`);
    }
    uses.push(...(line.match(/"[^"]*"/g) ?? []));
  }
  return uses.map((use) => `${command} ${use}`);
}

/** What the synopses of a release allow and today's do not. */
export function lostUses(released: string, today: string): string[] {
  const kept = new Set(today.split("\n\n").flatMap(usesOf));
  return released
    .split("\n\n")
    .flatMap(usesOf)
    .filter((use) => !kept.has(use));
}
