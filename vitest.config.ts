import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";
import manifest from "./package.json" with { type: "json" };

/** Names each skipped test. In CI every program is installed, so a skip there means that something went untested. */
const skips: Reporter = {
  onTestRunEnd(modules): void {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    for (const test of skipped) console.error(`skipped: ${test.fullName}`);
    if (process.env.CI && skipped.length > 0) process.exitCode = 1;
  },
};

// With this set, Node reads certificates at each of the tests' many starts, which doubles a short run. Only npm needs them.
if (process.env.NODE_EXTRA_CA_CERTS) {
  process.env.REGISTRY_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

export default defineConfig({
  // As the build does.
  define: { VERSION: JSON.stringify(manifest.version) },
  test: {
    // By default one core is left free, which on two cores halves the speed.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Files that share a process share its compiled code.
    isolate: false,
    include: ["test/**/*.test.ts"],
    reporters: ["default", skips],
    expect: { poll: { timeout: 60_000 } },
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
