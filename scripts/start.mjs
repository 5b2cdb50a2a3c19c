// `npm start`: a short tour, or with arguments, the command line.
import "./setup.mjs";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { executable, root } from "./project.mjs";

const TOUR = [
  ["squares", "solve", "examples/squares-7x7.txt"],
  ["squares", "draw", "examples/squares-7x7.txt", "--solution"],
  ["examples", "fowls"],
  ["explain", "examples/fowls.riddle"],
];

if (process.argv.length > 2) {
  // npm runs scripts in the project's root, but file names are meant from where it was called.
  process.chdir(process.env.INIT_CWD ?? ".");
  // In this process, so that Ctrl-C and the exit code need no forwarding.
  createRequire(import.meta.url)(executable);
} else {
  for (const args of TOUR) {
    console.log(`\n$ unriddle ${args.join(" ")}`);
    const { status } = spawnSync(process.execPath, [executable, ...args], { cwd: root, stdio: "inherit" });
    if (status !== 0) process.exit(status ?? 1);
  }
  console.log("\nFor the other commands: npm start -- --help");
}
