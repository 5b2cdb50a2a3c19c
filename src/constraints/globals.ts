// Each global's function in the library. Loading it makes its definition known.
export { allDifferent } from "./all-different/definition.js";
export { circuit } from "./circuit/definition.js";
export { cumulative } from "./cumulative/definition.js";
export { lexLess } from "./lex-less/definition.js";
export { noOverlap } from "./no-overlap/definition.js";
export { table } from "./table/definition.js";
