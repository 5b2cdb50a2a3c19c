// The executables. Each becomes dist/NAME.cjs, and starts soonest on work like that of its `warmUp` runs. A run that
// exits with 2, for bad usage, fails the warm-up.
export const EXECUTABLES = [
  {
    name: "unriddle",
    entryPoint: "src/cli/main.ts",
    includesCommander: true,
    warmUp: [
      ["count", "examples/queens.riddle", "--set", "n=6"],
      ["solve", "examples/fowls.riddle", "--all"],
      ["solve", "examples/job-shop.riddle", "--json", "--time-limit", "1"],
      ["why", "examples/configurator.riddle", "--set", "budget=1000"],
      ["squares", "solve", "examples/squares-7x7.txt"],
    ],
  },
  {
    name: "fzn-unriddle",
    entryPoint: "src/cli/minizinc/main.ts",
    warmUp: [
      ["-i", "-s", "scripts/warm-up/workshop.fzn"],
      ["-f", "scripts/warm-up/workshop.fzn"],
      ["-a", "scripts/warm-up/queens.fzn"],
      ["-a", "-f", "scripts/warm-up/queens.fzn"],
    ],
  },
];
