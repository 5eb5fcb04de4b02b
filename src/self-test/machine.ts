// What kind of PC this is. Nothing here names the PC or its user.
import { arch, release, version } from "node:os";
import { executable } from "../platform/self.ts";
import { VERSION } from "../platform/version.ts";

const BUS_MS = 5000;

export interface Machine {
  deskhand: string;
  /** Run as the executable, and not from source or npm. */
  isExecutable: boolean;
  system: string;
  /** Set where this is Wine and not Windows. */
  wine?: string;
  locale: string;
}

export async function describeMachine(): Promise<Machine> {
  // On Linux, `version` may name whoever built the kernel.
  const system = `${process.platform === "win32" ? version() : "Linux"} ${release()} ${arch()}`;
  const { locale } = Intl.DateTimeFormat().resolvedOptions();
  return { deskhand: VERSION, isExecutable: executable !== undefined, system, wine: await wineVersion(), locale };
}

export async function wineVersion(): Promise<string | undefined> {
  if (process.platform !== "win32") return undefined;
  try {
    return (await import("../platform/win32/api.ts")).dll("ntdll")("const char *wine_get_version()")();
  } catch {
    // Windows has no such function.
    return undefined;
  }
}

/** Windows always has one. On Linux, ask after a notification was sent, which starts a service that waits to be needed. */
export async function hasNotificationService(): Promise<boolean> {
  if (process.platform === "win32") return true;
  const address = process.env.DBUS_SESSION_BUS_ADDRESS;
  if (!address) return false;
  const { hasOwner } = await import("../desktop/x11/atspi/bus.ts");
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, AbortSignal.timeout(BUS_MS)]);
  return hasOwner(address, "org.freedesktop.Notifications", signal)
    .catch(() => false)
    .finally(() => done.abort());
}
