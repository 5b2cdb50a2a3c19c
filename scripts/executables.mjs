// The executables. Each becomes dist/NAME.cjs, which launches dist/NAME.bundle.cjs.
export const EXECUTABLES = [
  { name: "unriddle", entryPoint: "src/cli/main.ts" },
  { name: "fzn-unriddle", entryPoint: "src/cli/minizinc/main.ts" },
];
