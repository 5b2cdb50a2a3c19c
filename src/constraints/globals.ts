// Each global's function in the library. Loading it makes its definition known.
export { allDifferent } from "./all-different/definition.js";
export { allDifferentExcept } from "./all-different-except/definition.js";
export { automaton } from "./automaton/definition.js";
export { circuit } from "./circuit/definition.js";
export { connected } from "./connected/definition.js";
export { cumulative } from "./cumulative/definition.js";
export { inverse } from "./inverse/definition.js";
export { lexAtMost } from "./lex-at-most/definition.js";
export { lexLess } from "./lex-less/definition.js";
export { noOverlap } from "./no-overlap/definition.js";
export { noOverlap2d } from "./no-overlap-2d/definition.js";
export { runs } from "./runs/definition.js";
export { subcircuit } from "./subcircuit/definition.js";
export { table } from "./table/definition.js";
