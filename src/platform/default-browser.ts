import { homedir } from "node:os";
import { join } from "node:path";
import { startDetached } from "./detached.ts";

export function hasDesktop(): boolean {
  return process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Opens an address in the user's own browser, and says whether that could be started. */
export async function openInDefaultBrowser(url: string): Promise<boolean> {
  if (!hasDesktop()) return false;
  const rundll32 = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "rundll32.exe");
  const started =
    process.platform === "win32"
      ? startDetached(rundll32, ["url.dll,FileProtocolHandler", url], homedir())
      : startDetached("xdg-open", [url], homedir());
  return started.then(
    () => true,
    () => false,
  );
}
