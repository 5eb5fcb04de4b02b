// A desktop runs one job at a time, and none while a person uses it.

import { createHash } from "node:crypto";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Desktop } from "../desktop/types.ts";
import { sentence } from "../messages/index.ts";
import { tryLock } from "../platform/lock.ts";

const POLL_MS = 100;

/** `idle` is the seconds for which nobody must have touched the mouse or keyboard. */
export function whyDesktopIsBusy(desktop: Pick<Desktop, "unavailable" | "idleMs">, idle: number): string | undefined {
  const state = desktop.unavailable();
  if (state) return sentence(state === "locked" ? "jobs.screen_locked" : "jobs.screen_disconnected");
  return desktop.idleMs() < idle * 1000 ? sentence("jobs.desktop_in_use") : undefined;
}

/** The lock is not in the home folder, because a worker and the background process may each have their own. */
export function tryDesktopLock(): (() => void) | undefined {
  const user = process.getuid?.() ?? createHash("sha256").update(homedir()).digest("hex").slice(0, 8);
  const display = /:(\d+)/.exec(process.env.DISPLAY ?? "")?.[1] ?? "";
  return tryLock(join(tmpdir(), `deskhand-${user}-desktop${display}.lock`));
}

export async function takeDesktopLock(signal: AbortSignal, say: (line: string) => void): Promise<() => void> {
  let release = tryDesktopLock();
  if (!release) say(sentence("jobs.desktop_taken"));
  for (; !release; release = tryDesktopLock()) await sleep(POLL_MS, undefined, { signal });
  return release;
}
