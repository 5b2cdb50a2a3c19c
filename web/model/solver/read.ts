import { type Model, parse } from "unriddle";
import { parseWithData } from "unriddle/data";
import { type Input, isSameInput } from "../input.js";

let latest: { readonly input: Input; readonly model: Model } | undefined;

export async function readModel({ text, data }: Input, onWarning?: (message: string) => void): Promise<Model> {
  if (data.files.length === 0) return parse(text, { onWarning });
  const files = await Promise.all(
    data.files.map(async ({ name, bytes, param }) => ({
      file: name,
      text: new Uint8Array(await bytes.arrayBuffer()),
      param,
    })),
  );
  return parseWithData(text, files, { onWarning, decimalMark: data.decimalMark });
}

/** No question changes a model, so the next one about the same input is spared the reading. */
export async function modelOf(input: Input): Promise<Model> {
  if (latest && isSameInput(latest.input, input)) return latest.model;
  latest = undefined;
  latest = { input, model: await readModel(input) };
  return latest.model;
}
