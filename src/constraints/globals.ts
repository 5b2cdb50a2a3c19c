// Each global's function in the library.
export { allDifferent } from "./all-different/function.js";
export { allDifferentExcept } from "./all-different-except/function.js";
export { automaton } from "./automaton/function.js";
export { circuit } from "./circuit/function.js";
export { connected } from "./connected/function.js";
export { cumulative } from "./cumulative/function.js";
export { inverse } from "./inverse/function.js";
export { lexAtMost } from "./lex-at-most/function.js";
export { lexLess } from "./lex-less/function.js";
export { noOverlap } from "./no-overlap/function.js";
export { noOverlap2d } from "./no-overlap-2d/function.js";
export { runs } from "./runs/function.js";
export { subcircuit } from "./subcircuit/function.js";
export { table } from "./table/function.js";
