// The file that keeps V8's bytecode for a bundle, which saves parsing and compiling it at every start. It holds:
//
//   a line of words | the whole source | the bytecode | the bytecode again
//
// V8 checks only the length of the source against bytecode, and runs damaged bytecode as it finds it. Comparing with a
// copy catches both, and is quicker than loading the module that has the hash functions.
const { basename } = require("node:path");
const { readPrivate, writePrivate } = require("./private-folder.cjs");

function nameOf({ path, source }) {
  return `${basename(path, ".bundle.cjs")}-${source.length}-${process.version}-${process.platform}-${process.arch}`;
}

/** The `words` and `bytecode` that were saved for this very source, or undefined. */
exports.readCache = (bundle) => {
  try {
    const file = readPrivate(nameOf(bundle));
    const sourceStart = file.indexOf("\n") + 1;
    const sourceEnd = sourceStart + bundle.source.length;
    const middle = Math.floor((sourceEnd + file.length) / 2);
    const bytecode = file.subarray(sourceEnd, middle);
    const isSound =
      file.subarray(sourceStart, sourceEnd).equals(bundle.source) && bytecode.equals(file.subarray(middle));
    return isSound ? { words: file.toString("latin1", 0, sourceStart - 1).split(" "), bytecode } : undefined;
  } catch {
    return undefined;
  }
};

/** Saves every function of `script` that is compiled by now. */
exports.writeCache = (bundle, script, words) => {
  try {
    writePrivate(nameOf(bundle), () => {
      const bytecode = script.createCachedData();
      return Buffer.concat([Buffer.from(`${words.join(" ")}\n`), bundle.source, bytecode, bytecode]);
    });
  } catch {
    // Without a cache the next start is slower, and nothing else.
  }
};
