// `node warm-up.cjs BUNDLE CACHE RUNS`: runs the bundle with each list of arguments in RUNS, which is JSON, and then
// writes CACHE. V8 compiles a function when it is first called, so a cache holds only what these runs have used.
const { writeFileSync } = require("node:fs");
const { loadBundle } = require("./code-cache.cjs");

const EXIT_BAD_USAGE = 2;

const [node, , path, cachePath, runs] = process.argv;
const bundle = loadBundle(path, cachePath);
const pending = JSON.parse(runs);

// A run is over when the event loop is empty.
process.on("beforeExit", () => {
  if (process.exitCode === EXIT_BAD_USAGE) return;
  process.exitCode = 0;
  if (pending.length === 0) return writeFileSync(cachePath, bundle.createCache());
  process.argv = [node, path, ...pending.shift()];
  setImmediate(bundle.run);
});
