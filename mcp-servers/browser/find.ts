import { join } from "node:path";
import { Failure } from "../../src/platform/errors.ts";
import { whereIs } from "../../src/platform/programs.ts";

const ON_WINDOWS = [
  "Microsoft/Edge/Application/msedge.exe",
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
];
const ELSEWHERE = [
  "microsoft-edge",
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "/opt/microsoft/msedge/msedge",
  "/opt/google/chrome/chrome",
];

export function browserCandidates(platform: string, env: NodeJS.ProcessEnv): string[] {
  if (platform !== "win32") return ELSEWHERE;
  // Other hosts pass few variables on, so the usual folders are tried as well.
  const drive = env.SystemDrive ?? "C:";
  const usual = [`${drive}/Program Files (x86)`, `${drive}/Program Files`];
  const folders = [env["ProgramFiles(x86)"], env.ProgramFiles, env.LOCALAPPDATA, ...usual];
  return ON_WINDOWS.flatMap((program) => folders.flatMap((folder) => (folder ? join(folder, program) : [])));
}

export function findBrowser(configured?: string): string {
  for (const candidate of configured ? [configured] : browserCandidates(process.platform, process.env)) {
    const path = whereIs(candidate);
    if (path) return path;
  }
  if (configured) throw new Failure("browser.no_such_executable", { path: configured });
  throw new Failure("browser.none_installed");
}
