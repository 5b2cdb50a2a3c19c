// Reads the built type declarations. The compiler writes each on new lines, from the margin, after its comment.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Declaration {
  readonly name: string;
  /** With its comments. An overloaded function has a declaration for each signature. */
  readonly text: string;
  readonly file: string;
}

const DECLARATION =
  /^(?:\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(?:export (?:declare )?\w+|interface|type) (\w+).*\n(?:(?:\/\*\*.*\*\/\n)?[ })|].*\n)*/gm;

function declaredIn(file: string): Declaration[] {
  return Array.from(readFileSync(file, "utf8").matchAll(DECLARATION), ([text, name]) => ({ name, text, file }));
}

/** What the declaration file `entry` exports, by name. It must hold only lists of exports and declarations. */
export function exportsOf(entry: string): Declaration[] {
  const lists = readFileSync(entry, "utf8").matchAll(/^export (?:type )?\{(.*)\} from "(.*)\.js";$/gm);
  const passedOn = [...lists].flatMap(([, list, path]) => {
    const declarations = declaredIn(join(dirname(entry), `${path}.d.ts`));
    return (list.replaceAll("type ", "").match(/\w+/g) ?? []).flatMap((wanted) => {
      const found = declarations.filter(({ name }) => name === wanted);
      if (found.length === 0) throw new Error(`${wanted} is not declared in ${path}`);
      return found;
    });
  });
  const wholes = readFileSync(entry, "utf8").matchAll(/^export \* from "(.*)\.js";$/gm);
  for (const [, path] of wholes) passedOn.push(...exportsOf(join(dirname(entry), `${path}.d.ts`)));
  return [...declaredIn(entry), ...passedOn].sort((left, right) => left.name.localeCompare(right.name, "en"));
}

/** The types that `exported` are made of, other than the `known` ones. Users cannot name them, but rely on their members. */
export function unnamedTypesIn(exported: readonly Declaration[], known: readonly Declaration[]): Declaration[] {
  const seen = new Set([...exported, ...known].map(({ name }) => name));
  const reached = [...exported];
  for (const user of reached) {
    const imports = readFileSync(user.file, "utf8").matchAll(/^import .* from "(\..*)\.js";$/gm);
    const files = [user.file, ...Array.from(imports, ([, path]) => join(dirname(user.file), `${path}.d.ts`))];
    const words = new Set(signatureOf(user).match(/\b[A-Z]\w*/g));
    for (const used of files.flatMap(declaredIn)) {
      if (!words.has(used.name) || seen.has(used.name)) continue;
      seen.add(used.name);
      reached.push(used);
    }
  }
  return reached.slice(exported.length);
}

/** A declaration without its comments and private members. */
export function signatureOf({ text }: Declaration): string {
  return text
    .replace(/^ *\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n/gm, "")
    .replace(/\/\*\*.*?\*\/ /g, "")
    .replace(/^ +private .*\n/gm, "")
    .replace(/^export (declare )?/, "");
}
