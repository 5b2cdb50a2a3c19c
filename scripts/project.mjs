// Where the project is, and how its scripts run other programs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
export const executable = join(root, manifest.bin.unriddle);

/** The comment that ends a file into which the package `name` is bundled. */
export function licenceNotice(name) {
  const licence = readFileSync(join(root, "node_modules", name, "LICENSE"), "utf8").trim();
  return `/*! This file includes ${name}.\n\n${licence}\n*/\n`;
}

/** Runs a step of setting up, and ends this process if it fails. Standard output is kept for results. */
export function runStep(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (error) console.error(`cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}
