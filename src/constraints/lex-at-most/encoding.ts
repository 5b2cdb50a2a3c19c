import { constantView } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { lexLess } from "../lex-less/encoding.js";
import { strictly } from "./definition.js";

export const lexAtMost: Encoding<"lexAtMost"> = {
  largestValue: lexLess.largestValue,
  post: (views, encoder) => lexLess.post(strictly(views, constantView), encoder),
  relax: lexLess.relax,
};
