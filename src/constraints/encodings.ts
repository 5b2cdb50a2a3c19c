// Each global's encoding, under the name of its kind.
export { allDifferent } from "./all-different/encoding.js";
export { allDifferentExcept } from "./all-different-except/encoding.js";
export { automaton } from "./automaton/encoding.js";
export { circuit } from "./circuit/encoding.js";
export { connected, connectedGrid } from "./connected/encoding.js";
export {
  resource as cumulative,
  resource as noOverlap,
  resource as optionalCumulative,
  resource as optionalNoOverlap,
} from "./cumulative/encoding.js";
export { inverse } from "./inverse/encoding.js";
export { lexAtMost } from "./lex-at-most/encoding.js";
export { lexLess } from "./lex-less/encoding.js";
export { noOverlap2d } from "./no-overlap-2d/encoding.js";
export { runs } from "./runs/encoding.js";
export { subcircuit } from "./subcircuit/encoding.js";
export { table } from "./table/encoding.js";
