// Smart App Control blocks unsigned libraries, koffi among them. So its state is read with Windows' own reg.exe.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { sentence } from "../messages/index.ts";
import type { Finding } from "./finding.ts";
import { inWindowsFolder } from "./windows-folder.ts";

const KEY = "HKLM\\SYSTEM\\CurrentControlSet\\Control\\CI\\Policy";
const VALUE = "VerifiedAndReputablePolicyState";
const ON = 1;
const EVALUATING = 2;

/** Nothing where it is off or unknown. It only warns, since a signed build runs under it. */
export async function smartAppControlFindings(): Promise<Finding[]> {
  const state = process.platform === "win32" ? await policyState() : undefined;
  if (state !== ON && state !== EVALUATING) return [];
  const detail = sentence(state === ON ? "windows.smart_app_control_on" : "windows.smart_app_control_evaluating");
  return [{ name: "Smart App Control", status: "warn", detail, fix: sentence("windows.smart_app_control_fix") }];
}

async function policyState(): Promise<number | undefined> {
  const reg = inWindowsFolder("System32", "reg.exe");
  const options = { timeout: 30_000, windowsHide: true };
  // It fails on Windows 10, which has no such value.
  const answer = await promisify(execFile)(reg, ["query", KEY, "/v", VALUE], options).catch(() => undefined);
  const state = /REG_DWORD\s+(0x[\da-f]+)/i.exec(answer?.stdout ?? "")?.[1];
  return state ? Number(state) : undefined;
}
