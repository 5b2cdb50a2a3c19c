// Builds dist/threads.cjs: piscina, and the program that its threads run, in a form that survives an application's
// bundler. A bundler follows neither a file name nor, into an ES module, a `require`. So the program is a string, and
// piscina is a function that is handed its `require`. src/parallel/threads/bundle.d.ts describes the result.
import { build } from "esbuild";
import { licenceNotice } from "./project.mjs";

/** The name by which piscina's threads ask for their tasks. */
const TASKS = JSON.stringify("unriddle:tasks");

/** The text of a function that takes a `require` for Node's own modules, and gives the exports of `entryPoint`. */
async function bundleAsFunction(entryPoint, options) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [entryPoint],
    platform: "node",
    format: "iife",
    globalName: "exported",
    // It is native code, which piscina loads only to lower a thread's priority.
    external: ["@napi-rs/nice"],
    define: { ...options.define, __dirname: '"/"' },
  });
  return `((require) => {\n${outputFiles[0].text}\nreturn exported;\n})`;
}

export async function bundleThreads(path, options) {
  const [piscina, worker, tasks] = await Promise.all([
    bundleAsFunction("./node_modules/piscina/dist/index.js", { ...options, minify: true }),
    bundleAsFunction("./node_modules/piscina/dist/worker.js", { ...options, minify: true }),
    bundleAsFunction("./src/parallel/threads/thread.ts", options),
  ]);
  const program = `"use strict";
((tasks) => ${worker}((name) => (name === ${TASKS} ? tasks : require(name))))(${tasks}(require));`;
  const contents = `"use strict";
exports.loadPiscina = ${piscina};
exports.program = ${JSON.stringify(program)};
exports.tasksName = ${TASKS};
${licenceNotice("piscina")}`;
  return { outputFiles: [{ path, contents }] };
}
