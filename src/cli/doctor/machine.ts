import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ripgrepPath } from "../../platform/assets.ts";
import { openDatabase } from "../../platform/database.ts";
import { Failure } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { invocation } from "../../platform/invocation.ts";
import { whereIs } from "../../platform/programs.ts";
import { executable } from "../../platform/self.ts";
import { findShell } from "../../platform/shell.ts";
import { type Check, check } from "./check.ts";

const TIMEOUT_MS = 30_000;

export const DAMAGED = executable
  ? "If antivirus or AppLocker blocks what Deskhand unpacks, use the folder build. Otherwise copy Deskhand again."
  : "Install Deskhand again, with its optional dependencies.";

export const checkHome = check(
  "home folder",
  "Free some space, or set DESKHAND_HOME to a folder on a local disk that you can write to.",
  () => {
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
  },
);

export function shellCheck(program: string | undefined): Check {
  return check("shell", "Set shell.program in the config to a shell that you may run here.", async () => {
    const shell = findShell(program);
    const { args, verbatim } = invocation(shell, "echo ready");
    const said = await firstLine(shell.path, args, verbatim);
    if (said !== "ready") throw new Failure("cli.shell_answered", { shell: shell.path, said });
    return shell.path;
  });
}

export const checkRipgrep = check("ripgrep", DAMAGED, () => firstLine(ripgrepPath(), ["--version"]));

export const checkGit = check(
  "git",
  "Install git and put it on PATH. Only the git tools need it.",
  () => {
    const git = whereIs("git");
    if (!git) throw new Failure("cli.program_not_found");
    return firstLine(git, ["--version"]);
  },
  "warn",
);

export const checkVision = check("vision", DAMAGED, async () => {
  const pixel = { width: 1, height: 1, data: new Uint8Array(4) };
  await (await import("../../vision/codec.ts")).encodePng(pixel);
  await (await import("../../vision/opencv.ts")).openCorrelation();
  await (await import("../../vision/ocr.ts")).warmOcr();
  return "Pictures, template matching, and OCR in English and Chinese";
});

async function firstLine(program: string, args: string[], verbatim = false): Promise<string> {
  const options = { timeout: TIMEOUT_MS, windowsHide: true, windowsVerbatimArguments: verbatim };
  const { stdout } = await promisify(execFile)(program, args, options);
  return stdout.split("\n")[0]?.trim() ?? "";
}
