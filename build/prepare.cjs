// npm's `prepare` script. It may start on Node 20, and with no dependency installed.
const { execFileSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { findNode } = require("../bin/node.cjs");

const options = { cwd: join(__dirname, ".."), stdio: "inherit" };

// For `npm install --global GIT_URL`, npm installs its clone globally too, which leaves out all that the build needs.
if (process.env.npm_config_global === "true" && !existsSync(join(options.cwd, "node_modules/esbuild"))) {
  const flags = ["--global=false", "--prefix", options.cwd, "--include=dev", "--include=optional", "--ignore-scripts"];
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", ...flags, "--no-audit", "--no-fund"], options);
}
const node = findNode();
if (!node) throw new Error("Building needs Node 24, which npm did not fetch. Try again, or install Node 24.");
execFileSync(node, [join(__dirname, "npm.ts")], options);
