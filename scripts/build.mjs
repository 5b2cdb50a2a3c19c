// Builds dist/: the library as ES modules, each executable as a launcher with its bundle, what threads need, and,
// unless --quick, the types.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { build } from "esbuild";
import { EXECUTABLES } from "./executables.mjs";
import { licenceNotice, manifest, root, runStep } from "./project.mjs";
import { bundleThreads } from "./threads.mjs";

const dist = join(root, "dist");
const isQuick = process.argv.includes("--quick");
const common = {
  absWorkingDir: root,
  bundle: true,
  target: "node20",
  write: false,
  logLevel: "warning",
  define: { VERSION: JSON.stringify(manifest.version) },
};

/** Commander imports `child_process`, which is slow to load, for a feature that unriddle does not use. */
const lazyChildProcess = {
  name: "lazy-child-process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path: "child-process", namespace: "lazy" } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: 'exports.spawn = (...args) => require("node:child_process").spawn(...args);',
    }));
  },
};

/** Ends each file of a bundle with the licences of the packages that it includes. */
async function buildWithLicences(options) {
  const { outputFiles, metafile } = await build({ ...options, metafile: true });
  const licensed = outputFiles.map(({ path, text }) => {
    const { inputs } = metafile.outputs[relative(root, path).replaceAll(sep, "/")];
    const packages = new Set(Object.keys(inputs).flatMap((input) => input.match(/(?<=node_modules\/)[^/]+/) ?? []));
    return { path, contents: text + [...packages].map(licenceNotice).join("") };
  });
  return { outputFiles: licensed };
}

/** Splitting puts what the entry points share in one chunk, so that there is one `Model` class. */
function bundleLibrary() {
  const entryPoints = Object.values(manifest.exports)
    .filter((entry) => entry.default)
    .map((entry) => entry.default.replace(/^\.\/dist\/(.*)\.js$/, "src/$1.ts"));
  return buildWithLicences({
    ...common,
    entryPoints,
    outdir: dist,
    outbase: "src",
    format: "esm",
    splitting: true,
    external: ["node:*", "#threads"],
  });
}

/**
 * Node starts one CommonJS file sooner than any ES module. Every start reads, compares and copies all of it, so it is
 * ASCII without layout, and already the function that the launcher calls.
 */
async function bundleExecutable({ name, entryPoint }) {
  const { outputFiles } = await buildWithLicences({
    ...common,
    entryPoints: [entryPoint],
    outfile: join(dist, `${name}.bundle.cjs`),
    platform: "node",
    format: "cjs",
    minifyWhitespace: true,
    lineLimit: 20_000,
    banner: { js: "(function (exports, require, module, __filename, __dirname) {" },
    footer: { js: "})" },
    define: { ...common.define, "import.meta.url": "__filename" },
    external: ["#threads"],
    // A script that the launcher compiles has no import().
    supported: { "dynamic-import": false },
    plugins: [lazyChildProcess],
  });
  // esbuild escapes such characters everywhere but in regular expressions.
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const inAscii = ({ path, contents }) => ({ path, contents: contents.replace(/[\u0080-\uffff]/g, escaped) });
  return { outputFiles: outputFiles.map(inAscii) };
}

function launcherOf({ name }) {
  return join(dist, `${name}.cjs`);
}

function bundleLauncher(executable) {
  return build({
    ...common,
    entryPoints: ["scripts/launcher/launch.cjs"],
    outfile: launcherOf(executable),
    platform: "node",
    format: "cjs",
    banner: { js: "#!/usr/bin/env node" },
  });
}

function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

function compileTypes(scratch) {
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  runStep(process.execPath, [compiler, "--project", "scripts/tsconfig.types.json", "--outDir", scratch]);
  return filesUnder(scratch).map((path) => ({
    path: join(dist, "types", relative(scratch, path)),
    contents: readFileSync(path),
  }));
}

/** Renaming is atomic, so a program that starts during a build never reads half a file. */
function install({ path, contents }, scratch) {
  const draft = join(scratch, "draft");
  writeFileSync(draft, contents, { mode: EXECUTABLES.map(launcherOf).includes(path) ? 0o755 : 0o644 });
  mkdirSync(dirname(path), { recursive: true });
  renameSync(draft, path);
}

const startedAt = Date.now();
const scratch = mkdtempSync(join(root, "node_modules/.unriddle-build-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// esbuild has already printed whatever went wrong.
const bundles = await Promise.all([
  bundleThreads(join(dist, "threads.cjs"), common),
  bundleLibrary(),
  ...EXECUTABLES.map(bundleExecutable),
  ...EXECUTABLES.map(bundleLauncher),
]).catch(() => process.exit(1));
// Chunks go in before the entry points that import them.
const files = bundles.flatMap((bundle) => bundle.outputFiles.toReversed());
if (!isQuick) files.push(...compileTypes(scratch));
for (const file of files) install(file, scratch);

const built = new Set(files.map((file) => file.path));
for (const path of filesUnder(dist)) {
  const isKept = built.has(path) || path.startsWith(join(dist, "site")) || (isQuick && path.endsWith(".d.ts"));
  // A newer file belongs to a build that is running beside this one.
  if (!isKept && statSync(path, { throwIfNoEntry: false })?.mtimeMs < startedAt) rmSync(path, { force: true });
}
