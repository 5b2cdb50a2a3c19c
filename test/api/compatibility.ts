// Has the compiler hold a release's declarations against today's. Each is judged by itself: the types that it names
// are taken as today's, so a member that one type gains does not upset those that use it.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../cli/executable.js";
import { typeErrors } from "../package/typescript.js";

/** The interfaces that users write. They may come to accept more; the others, which users read, must give no less. */
const INPUT = /Options$|^Puzzle$|^SheetEntry$/;

interface Check {
  readonly name: string;
  readonly code: string;
}

function compare(old: string, today: string, isInput: boolean): string {
  return `type Check = Holds<Lost<${old}, ${today}>, ${isInput ? `${today}, ${old}` : `${old}, ${today}`}>;`;
}

/** Overloads are compared together. As call signatures, even a method's arguments are compared strictly. */
function callChecks(lines: readonly string[], owner?: string): Check[] {
  const nameOf = (line: string): string => /\w+/.exec(line)?.[0] ?? "";
  return [...new Set(lines.map(nameOf))].map((name) => {
    const signatures = lines.filter((line) => nameOf(line) === name).map((line) => line.replace(name, ""));
    const today = owner ? `Today.${owner}["${name}"]` : `typeof Today.${name}`;
    const code = `type Old = { ${signatures.join(" ")} }; ${compare("Old", today, false)}`;
    return { name: owner ? `${owner}.${name}` : name, code };
  });
}

function typeChecks(declaration: string): Check[] {
  const [head, kind, name] = /^(\w+) (\w+)/.exec(declaration) ?? [""];
  const [construction = "", taken] = /^ {4}constructor(\(.*\));\n/m.exec(declaration) ?? [];
  const body = declaration.slice(head.length).replace(construction, "");
  // A type parameter is left to its default, or else stands for a number.
  const parameters = /^<\w+>/.test(body) ? "<number>" : "";
  const isInput = kind === "type" || INPUT.test(name);
  const old = `${kind === "type" ? "type" : "interface"} Old${body}`;
  const checks = [{ name, code: `${old} ${compare(`Old${parameters}`, `Today.${name}${parameters}`, isInput)}` }];
  if (kind !== "class") return checks;
  // A method of a generic class may name the class's parameter.
  const [, parameter, fallback] = /^<(\w+)[^>]* = (\w+)>/.exec(body) ?? [];
  const prelude = parameter ? `type ${parameter} = ${fallback}; ` : "";
  const methods = callChecks(body.match(/(?<=^ {4})\w+[(<].*/gm) ?? [], name);
  return [
    {
      name,
      code: `type Check = Holds<never, ${taken ? `new ${taken} => unknown` : "unknown"}, typeof Today.${name}>;`,
    },
    ...checks,
    ...methods.map((check) => ({ ...check, code: prelude + check.code })),
  ];
}

function typeNamesIn(surface: string): string[] {
  return surface.match(/(?<=^(?:class|interface|type) )\w+/gm) ?? [];
}

export interface Entry {
  /** How `project` imports today's entry point. */
  readonly specifier: string;
  /** Its released declarations, as a snapshot has them. */
  readonly surface: string;
}

/** The names in `entry` that no longer serve as released, each with the compiler's reason. It may use `base`'s types. */
export function brokenNames(project: string, entry: Entry, base: Entry = entry): Record<string, string> {
  const declarations = entry.surface.split(/^(?=\w)/m);
  const functions = declarations.filter((text) => text.startsWith("function "));
  const signatures = functions.map((text) => text.slice("function ".length));
  const unnamed = declarations.filter((text) => text.startsWith("unnamed "));
  const types = declarations.filter((text) => !functions.includes(text) && !unnamed.includes(text));
  const own = typeNamesIn(entry.surface);
  const importFrom =
    ({ specifier }: Entry) =>
    (name: string) => ({
      name,
      code: `import type { ${name} } from "${specifier}";`,
    });
  const lines: Check[] = [
    { name: "lost.js", code: 'import type { Holds, Lost } from "./lost.js";' },
    { name: entry.specifier, code: `import type * as Today from "${entry.specifier}";` },
    ...own.map(importFrom(entry)),
    ...typeNamesIn(base.surface)
      .filter((name) => !own.includes(name))
      .map(importFrom(base)),
    // These have no name in today's entry point, so they stay as released, and are judged with the types that use them.
    ...unnamed.map((text) => ({ name: text, code: text.slice("unnamed ".length).replaceAll("\n", " ") })),
    ...[...callChecks(signatures), ...types.flatMap(typeChecks)].map(({ name, code }, index) => ({
      name,
      code: `namespace Check${index} { ${code.replaceAll("\n", " ")} }`,
    })),
  ];
  copyFileSync(join(ROOT, "test/api/lost.ts"), join(project, "lost.ts"));
  writeFileSync(join(project, "checks.ts"), lines.map(({ code }) => code).join("\n"));
  const report = typeErrors(project, ["--skipLibCheck", "checks.ts"]);
  const errors = [...report.matchAll(/^checks\.ts\((\d+),\d+\): (.*(?:\n .*)*)/gm)];
  if (report !== "" && errors.length === 0) throw new Error(report);
  return Object.fromEntries(errors.map(([, line, reason]) => [lines[Number(line) - 1].name, reason]));
}
