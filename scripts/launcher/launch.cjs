// What each executable is built from: dist/NAME.cjs runs dist/NAME.bundle.cjs with the help of dist/NAME.cache.
const { loadBundle } = require("./code-cache.cjs");

const stem = __filename.slice(0, -".cjs".length);
loadBundle(`${stem}.bundle.cjs`, `${stem}.cache`).run();
