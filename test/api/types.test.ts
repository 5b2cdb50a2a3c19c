import { expect, test } from "vitest";
import { ROOT } from "../cli/executable.js";
import { typeErrors } from "../package/typescript.js";

test("the published types infer solutions, and reject misuse", () => {
  expect(typeErrors(ROOT, ["--skipLibCheck", "--exactOptionalPropertyTypes", "test/api/usage.ts"])).toBe("");
});
