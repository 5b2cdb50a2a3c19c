// Runs a CommonJS bundle from V8's cached bytecode, which saves parsing and compiling it at every start.
//
// V8 checks only the length of the source against a cache. So the cache file begins with a stamp, which is the runtime's
// name and then the whole source, and the bytecode after it is used only if that stamp is today's.
const { readFileSync } = require("node:fs");
const { dirname } = require("node:path");
const { Script } = require("node:vm");

const RUNTIME = Buffer.from(`${process.version} ${process.platform} ${process.arch}\n`);

function readBytecode(cachePath, source) {
  try {
    const cache = readFileSync(cachePath);
    const stampEnd = RUNTIME.length + source.length;
    const isCurrent =
      RUNTIME.equals(cache.subarray(0, RUNTIME.length)) && source.equals(cache.subarray(RUNTIME.length, stampEnd));
    return isCurrent ? cache.subarray(stampEnd) : undefined;
  } catch {
    return undefined;
  }
}

/** Compiles a bundle, from the cache at `cachePath` if that is there and V8 accepts it, and otherwise from its source. */
exports.loadBundle = (path, cachePath) => {
  const source = readFileSync(path);
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename: path,
    cachedData: readBytecode(cachePath, source),
  });
  return {
    run() {
      const bundle = { exports: {} };
      script.runInThisContext()(bundle.exports, require, bundle, path, dirname(path));
    },
    /** The contents of a cache file, with every function that has run so far. */
    createCache: () => Buffer.concat([RUNTIME, source, script.createCachedData()]),
  };
};
