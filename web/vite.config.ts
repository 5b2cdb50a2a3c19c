import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

function inProject(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

export default defineConfig({
  // Relative addresses let the site be served from any folder of any host.
  base: "./",
  resolve: {
    alias: [
      { find: /^unriddle$/, replacement: inProject("src/index.ts") },
      { find: /^unriddle\/squares$/, replacement: inProject("src/squares/index.ts") },
      { find: /^unriddle\/data$/, replacement: inProject("src/data/index.ts") },
    ],
  },
  worker: { format: "es" },
  build: {
    outDir: inProject("dist/site"),
    emptyOutDir: true,
    target: "es2022",
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
  },
});
