// Runs Deskhand on Node 24: in a checkout from its sources, and in an npm install from what `npm pack` built.
// Other hosts' configs and log-on entries hold this file's path.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";

const has = (path) => existsSync(new URL(path, import.meta.url));

if (has("../src/main.ts")) {
  await import("./hooks.mjs");
  await import("../src/main.ts");
} else if (has("../lib/loader.cjs")) {
  createRequire(import.meta.url)("../lib/loader.cjs");
} else {
  console.error(
    "This copy of Deskhand was not built, because npm packed it with --ignore-scripts.\n" +
      'Install it from git without that flag, or from a tarball that "npm pack" made without it.',
  );
  process.exitCode = 1;
}
