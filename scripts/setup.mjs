// Makes a clone ready to run: installs the tools if they are missing, and builds if the sources are newer than dist/.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { executable, manifest, root, runStep } from "./project.mjs";

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function sourcesChangedAt(folders) {
  const inFolders = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const paths = ["package.json", "package-lock.json", "tsconfig.json", ...folders, ...inFolders];
  return Math.max(...paths.map((path) => changedAt(join(root, path))));
}

if (!Object.keys(manifest.devDependencies).every((name) => existsSync(join(root, "node_modules", name)))) {
  console.error("Installing the build tools…");
  // On Windows npm is a batch file, which only a shell can run.
  const shell = process.platform === "win32";
  // The npm command that led here passes its own flags down through the environment.
  const local = ["--global=false", "--dry-run=false"];
  runStep("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", ...local], { shell });
}

const builtAt = Math.min(changedAt(executable), changedAt(join(root, manifest.exports["."].types)));
if (builtAt < sourcesChangedAt(["src", "scripts"])) {
  console.error("Building…");
  runStep(process.execPath, ["scripts/build.mjs"]);
}

// Of the commands that `npm start` runs, only `play` waits for the site, or can fail by it.
const needsSite = !process.argv[1].endsWith("start.mjs") || process.argv[2] === "play";
if (needsSite && changedAt(join(root, "dist/site/index.html")) < sourcesChangedAt(["src", "web", "examples"])) {
  console.error("Building the playground…");
  runStep(process.execPath, ["node_modules/vite/bin/vite.js", "build", "web", "--logLevel", "warn"]);
}
