import { constantView } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { lexLess } from "../lex-less/encoding.js";
import { definition, strictly } from "./definition.js";

export const lexAtMost: Encoding<"lexAtMost"> = {
  definitions: [definition],
  largestValue: Infinity,
  post: (views, encoder) => lexLess.post(strictly(views, constantView), encoder),
  relax: (views, rows) => lexLess.relax(views, rows),
};
