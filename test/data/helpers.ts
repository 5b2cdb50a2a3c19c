import type { DataFile, DataOptions } from "../../src/data/index.js";
import { load } from "../../src/data/load.js";

type Files = string | Record<string, string | Uint8Array | object>;

/** `files` are named as `--data` names them; a string alone is `a.csv`. An object is written as JSON. */
export function read(declarations: string, files: Files, options: DataOptions = {}) {
  const data = Object.entries(typeof files === "string" ? { "a.csv": files } : files).map(([name, saved]): DataFile => {
    const [file, param] = name.split("=").reverse();
    return {
      file,
      param,
      text: typeof saved === "string" || saved instanceof Uint8Array ? saved : JSON.stringify(saved),
    };
  });
  const warnings: string[] = [];
  const text = `${declarations.replaceAll("; ", "\n")}\nvar unknown in 0..1`;
  return { params: load(text, data, { ...options, onWarning: (message) => warnings.push(message) }).params, warnings };
}

/** The params, from files that must draw no warning. */
export function paramsOf(declarations: string, files: Files, options?: DataOptions) {
  const { params, warnings } = read(declarations, files, options);
  if (warnings.length > 0) throw new Error(`unexpected: ${warnings.join("\n")}`);
  return params;
}

export function members(owner: string, ...names: string[]): string[] {
  return names.map((name) => `${owner}."${name}"`);
}
