// Each global's encoding, under the name of its kind.
export { allDifferent } from "./all-different/encoding.js";
export { circuit } from "./circuit/encoding.js";
export { cumulative } from "./cumulative/encoding.js";
export { lexLess } from "./lex-less/encoding.js";
export { noOverlap } from "./no-overlap/encoding.js";
export { table } from "./table/encoding.js";
