// Builds the npm package, as npm's `prepare` and `prepack` scripts. It may start on Node 20, with nothing installed.
// `prepack` then takes `prepare` out of package.json until `postpack`: a tarball is built already and has no build/,
// but npm would still warn of that script at each install.
const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { findNode } = require("../bin/node.cjs");

const node = findNode();
if (node && existsSync(join(__dirname, "../node_modules/esbuild"))) {
  process.exitCode = spawnSync(node, [join(__dirname, "npm.ts")], { stdio: "inherit" }).status ?? 1;
} else {
  // For a global install from git, npm installs its clone globally too, over the folder that it is filling.
  console.error(
    process.env.npm_config_global === "true"
      ? "npm cannot build a package during a global install. Run these instead:\n  npm pack URL\n  npm install --global ./deskhand-VERSION.tgz"
      : 'Building needs Node 24 and the development dependencies. Run "npm ci".',
  );
  process.exitCode = 1;
}
