// Explorer starts a program in the program's own folder or in System32, and closes its window when it ends.

import { once } from "node:events";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { t } from "../messages/telling.ts";
import { UsageError } from "../platform/errors.ts";
import { absolutePath, isInside, realPath } from "../platform/paths.ts";
import { executable } from "../platform/self.ts";
import { inWindowsFolder } from "../platform/windows-folder.ts";

/** Moves into the project's folder, which is a dropped one or asked for if need be. Returns the other arguments. */
export async function settleProject(args: string[]): Promise<string[]> {
  const [first = "", ...rest] = args;
  // A bare word stays a prompt, even where a folder has that name.
  if ((isAbsolute(first) || /^\.\.?([\\/]|$)/.test(first)) && isFolder(first)) {
    process.chdir(first);
    return rest;
  }
  if (process.platform === "win32" && isNoProject(process.cwd()) && (await ownsWindow())) {
    process.chdir(await askForFolder(process.stdin, process.stdout));
  }
  return args;
}

/** Waits for a key if the window, and the error in it, would vanish with this process. */
export async function holdErrorOnScreen(): Promise<void> {
  if (!(await ownsWindow())) return;
  process.stdin.setRawMode(true).ref();
  process.stderr.write(`\n${t("cli.press_any_key")}\n`);
  await once(process.stdin.resume(), "data");
}

async function askForFolder(input: Readable, output: Writable): Promise<string> {
  const { createInterface } = await import("node:readline");
  const lines = createInterface({ input, output, prompt: t("cli.folder_prompt") });
  output.write(`${t("cli.which_folder")}\n`);
  lines.prompt();
  try {
    for await (const line of lines) {
      // Explorer puts quotes around a path that it copies or drops.
      const typed = line.trim().replace(/^(["'])(.*)\1$/, "$2");
      const folder = absolutePath(process.cwd(), typed);
      if (typed && isFolder(folder)) return folder;
      if (typed) output.write(`${t("cli.not_a_folder", { path: folder })}\n`);
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  throw new UsageError("cli.no_folder");
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Whether Windows chose this folder. Any other was chosen by the user, as a shortcut's starting folder. */
function isNoProject(folder: string): boolean {
  const profile = ["", "Desktop", "Downloads"].map((name) => join(homedir(), name));
  const places = [dirname(process.execPath), parse(folder).root, ...profile];
  const here = realPath(folder);
  return (
    isInside(realPath(resolve(inWindowsFolder())), here) ||
    places.some((place) => realPath(place).toLowerCase() === here.toLowerCase())
  );
}

/** Whether this process is alone in its console. Started from a shell, it shares it with the shell. */
async function ownsWindow(): Promise<boolean> {
  if (process.platform !== "win32" || !executable || !process.stdin.isTTY) return false;
  try {
    const { kernel32 } = await import("../platform/win32/api.ts");
    const list = kernel32("DWORD GetConsoleProcessList(void *ids, DWORD count)");
    const ids = new Uint32Array(2);
    return list(ids, ids.length) === 1;
  } catch {
    // The native addon is blocked on this PC. A needless wait for a key is better than an error that nobody sees.
    return true;
  }
}
