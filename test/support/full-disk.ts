import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The command, changed so that no file can grow beyond 512 bytes. A write is then cut short as on a full disk. */
export function withFullDisk({ command, args }) {
  return { command: "/bin/sh", args: ["-c", 'ulimit -f 1; exec "$0" "$@"', command, ...args] };
}

/** Runs `code` on a full disk, with the exports of a module of src as `it`. Gives the code of its error, if any. */
export function errorOnFullDisk(module, code) {
  const path = fileURLToPath(new URL(`../../src/${module}`, import.meta.url));
  const script = `import * as it from ${JSON.stringify(path)}; try { ${code} } catch (error) { console.log(error.code); }`;
  const { command, args } = withFullDisk({ command: process.execPath, args: ["--input-type=module", "-e", script] });
  const { stdout, stderr } = spawnSync(command, args, { encoding: "utf8", env: {} });
  return (stdout + stderr).trim();
}
