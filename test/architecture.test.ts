// The architecture page is a map of the source, so what it points to must be there.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./cli/executable.js";

test("every file and folder that the architecture page names exists", () => {
  const paths = ["src", "test", "web", "scripts", "docs", "minizinc"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((path) =>
      `/${folder}/${path}/`.replaceAll("\\", "/"),
    ),
  );
  const page = readFileSync(join(ROOT, "docs/architecture.md"), "utf8");
  const named = Array.from(page.matchAll(/`([\w./-]+(?:\.ts|\.mjs|\.md|\/))`/g), ([, name]) => name);
  expect(named).toContain("model/compile.ts");
  expect(named.filter((name) => !paths.some((path) => path.includes(posix.join("/", name, "/"))))).toEqual([]);
});
