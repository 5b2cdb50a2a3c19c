import { describeValue, ModelError } from "../model/errors.js";
import { checkInputSize, decodeText } from "../text/decode.js";
import { errorAt, type Source } from "../text/errors.js";
import { Locator } from "../text/position.js";
import { Fault } from "./fault.js";
import { GivenFault, ParamError } from "./param-error.js";

/** Runs `read` on a model's text, and turns a fault in it into a `ParseError`. */
export function withSource<Result>(text: string | Uint8Array, file: string, read: (source: Source) => Result): Result {
  if (typeof text !== "string" && !ArrayBuffer.isView(text)) {
    throw new ModelError(`parse() needs a string or bytes, but got ${describeValue(text)}`);
  }
  checkInputSize(text.length, file);
  const source = { name: file, text: typeof text === "string" ? text : decodeText(text, file) };
  try {
    return read(source);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    const { offset, message, call } = fault;
    const origin = call
      ? ` (\`${call.text}\` is called on line ${new Locator(source.text).locate(call.start).line})`
      : "";
    const error = errorAt(source, offset, message + origin);
    throw fault instanceof GivenFault ? new ParamError(error, fault.flaw) : error;
  }
}
