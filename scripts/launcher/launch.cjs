// What each executable is built from: dist/NAME.cjs runs dist/NAME.bundle.cjs, from the bytecode of earlier runs.
//
// V8 compiles a function when it is first called, so a cache holds only what has run. It lists the commands and flags
// of those runs, and a run with another one adds to it.
const { readFileSync } = require("node:fs");
const { Script } = require("node:vm");
const { readCache, writeCache } = require("./code-cache.cjs");

const COMMAND_OR_FLAG = /^-{0,2}[a-z][a-z-]{0,19}$/;
const MOST_WORDS = 200;
/** In a longer run V8 drops the bytecode that has not been used lately, which is just what a start needs. */
const LONGEST_SECONDS = 5;
const EXIT_BAD_INPUT = 2;

const path = __filename.replace(/\.cjs$/, ".bundle.cjs");
const bundle = { path, source: readFileSync(path) };
const isCaching = !process.env.NODE_DISABLE_COMPILE_CACHE;
const cache = isCaching ? readCache(bundle) : undefined;
const script = new Script(bundle.source.toString("latin1"), { filename: path, cachedData: cache?.bytecode });

const known = cache && !script.cachedDataRejected ? cache.words : [];
const args = process.argv.slice(2).filter((arg) => COMMAND_OR_FLAG.test(arg));
// Help and the version run next to nothing, so they speak only for themselves. Any other run has the word "run".
const idle = args.find((arg) => ["help", "--help", "-h", "--version"].includes(arg));
const words = [...new Set([...known, ...(idle ? [idle] : ["run", ...args])])].slice(0, MOST_WORDS);
if (isCaching && words.length > known.length) {
  process.once("exit", (code) => {
    if (code !== EXIT_BAD_INPUT && process.uptime() < LONGEST_SECONDS) writeCache(bundle, script, words);
  });
}

const launched = { exports: {} };
script.runInThisContext()(launched.exports, require, launched, path, __dirname);
