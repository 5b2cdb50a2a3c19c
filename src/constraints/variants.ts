// The definition of each global that has no function of its own name: a further form of a function, or one that only
// FlatZinc states. Its line goes here in place of `globals.ts`, as `export { definition as kind } from "…"`.
export { connectedGrid } from "./connected/definition.js";
export { optional as optionalCumulative } from "./cumulative/definition.js";
export { optional as optionalNoOverlap } from "./no-overlap/definition.js";
