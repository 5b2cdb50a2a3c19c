// Loaded before a program that is measured: at exit, writes its peak resident memory in KiB to descriptor 3.
const { writeSync } = require("node:fs");

process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
