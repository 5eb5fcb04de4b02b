import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { childEnvironment } from "../../config/child-environment.ts";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { ripgrepPath } from "../../platform/assets.ts";
import { openDatabase } from "../../platform/database.ts";
import { Failure } from "../../platform/errors.ts";
import { gitText } from "../../platform/git.ts";
import { homeFolder } from "../../platform/home.ts";
import { runShell } from "../../platform/run-shell.ts";
import { executable } from "../../platform/self.ts";
import { findShell } from "../../platform/shell.ts";
import { type Check, check } from "./check.ts";

const TIMEOUT_MS = 30_000;

export const DAMAGED = sentence(executable ? "doctor.fix_executable" : "doctor.fix_installation");

export const checkHome = check("home folder", sentence("doctor.fix_home"), () => {
  const home = homeFolder();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const scratch = mkdtempSync(join(home, "doctor-"));
  try {
    // A database needs locks and shared memory, which some network drives lack.
    openDatabase(join(scratch, "test.db"), "doctor", ["CREATE TABLE test (value)"]).close();
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return home;
});

export function shellCheck({ config, project }: Setup): Check {
  return check("shell", sentence("doctor.fix_shell"), async () => {
    const shell = findShell(config.shell.program);
    const options = { cwd: project, env: childEnvironment(config), timeoutMs: TIMEOUT_MS };
    const said = (await runShell(shell, "echo ready", options)).output.trim();
    // A start-up file may print a warning first.
    if (!/^ready\s*$/m.test(said)) throw new Failure("doctor.shell_answered", { shell: shell.path, said });
    return shell.path;
  });
}

export const checkRipgrep = check("ripgrep", DAMAGED, async () => {
  const options = { timeout: TIMEOUT_MS, windowsHide: true };
  const { stdout } = await promisify(execFile)(ripgrepPath(), ["--version"], options);
  return stdout.split("\n")[0]?.trim() ?? "";
});

export const checkGit = check(
  "git",
  sentence("doctor.fix_git"),
  () => gitText(["--version"], { cwd: process.cwd(), signal: AbortSignal.timeout(TIMEOUT_MS) }),
  "warn",
);

export const checkVision = check("vision", DAMAGED, async () => {
  const pixel = { width: 1, height: 1, data: new Uint8Array(4) };
  await (await import("../../vision/codec.ts")).encodePng(pixel);
  await (await import("../../vision/opencv.ts")).openCorrelation();
  await (await import("../../vision/ocr.ts")).warmOcr();
  return sentence("doctor.vision_works");
});
