import { expect, test } from "vitest";
import { ROOT } from "../cli/executable.js";
import { typeErrors } from "../package/typescript.js";

test("the published types infer solutions, and reject misuse", () => {
  expect(typeErrors(ROOT, ["--skipLibCheck", "--exactOptionalPropertyTypes", "test/api/usage.ts"])).toBe("");
});

test("the published declarations themselves pass a strict project that checks its libraries", () => {
  const entries = ["", "squares/", "data/", "parallel/"].map((folder) => `dist/types/${folder}index.d.ts`);
  expect(typeErrors(ROOT, ["--exactOptionalPropertyTypes", ...entries])).toBe("");
});
