#!/usr/bin/env node
// The entry point of an npm install. The host's Node may be as old as 20, so this finds Node 24 and hands over.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { findNode } = require("./node.cjs");

const source = join(__dirname, "source.mjs");

function handOver(node) {
  const child = spawn(node, [source, ...process.argv.slice(2)], { stdio: "inherit" });
  // A terminal sends Ctrl+C to both processes, and a second one would force the child to quit.
  process.on("SIGINT", () => process.stdin.isTTY || process.stderr.isTTY || child.kill("SIGINT"));
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("error", (error) => {
    console.error(`Cannot start ${node}: ${error.message}. Install Deskhand again.`);
    process.exit(1);
  });
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

const node = findNode();
if (node === process.execPath) {
  import(pathToFileURL(source).href);
} else if (node) {
  handOver(node);
} else {
  console.error(
    `Deskhand needs Node 24, and this is Node ${process.versions.node}.\n` +
      "Install Node 24 or, on x64 Windows or Linux, install Deskhand again without --omit=optional.",
  );
  process.exitCode = 1;
}
