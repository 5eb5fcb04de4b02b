// Deskhand runs on Node 24, while the Node that starts it, or that imports the library, may be as old as 20.
const { dirname, join } = require("node:path");

/** The Node that npm installed for Deskhand, or else this one if it is new enough. */
exports.findNode = function findNode() {
  const name = `node-${process.platform === "win32" ? "win" : process.platform}-${process.arch}`;
  try {
    const manifest = require.resolve(`${name}/package.json`);
    return join(dirname(manifest), require(manifest).bin.node);
  } catch {
    return Number.parseInt(process.versions.node, 10) >= 24 ? process.execPath : undefined;
  }
};
