import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../config/load.ts";
import { openDesktop } from "../desktop/index.ts";
import type { Desktop } from "../desktop/types.ts";
import { UsageError } from "../platform/errors.ts";
import { whyDesktopIsBusy } from "./desktop-turn.ts";

const POLL_MS = 500;

export async function requireDesktop(): Promise<void> {
  try {
    (await openDesktop()).close();
  } catch (error) {
    throw new UsageError("jobs.no_desktop", { cause: error as Error });
  }
}

export async function awaitOwnDesktop(
  { config }: Setup,
  signal: AbortSignal,
  waiting: (reason: string) => void,
): Promise<void> {
  const desktop = await openDesktop();
  await awaitFreeDesktop(desktop, config.jobs.idle, signal, waiting).finally(() => desktop.close());
}

/** Resolves once the screen is unlocked and nobody has touched the mouse or keyboard for `idle` seconds. */
export async function awaitFreeDesktop(
  desktop: Pick<Desktop, "unavailable" | "idleMs">,
  idle: number,
  signal: AbortSignal,
  waiting: (reason: string) => void,
): Promise<void> {
  for (let told: string | undefined; ; await sleep(POLL_MS, undefined, { signal })) {
    const reason = whyDesktopIsBusy(desktop, idle);
    if (!reason) return;
    if (reason !== told) waiting(reason);
    told = reason;
  }
}
