import { homedir } from "node:os";
import { startDetached } from "./detached.ts";
import { inWindowsFolder } from "./windows-folder.ts";

export function hasDesktop(): boolean {
  return process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Opens an address in the user's own browser, and says whether that could be started. */
export async function openInDefaultBrowser(url: string): Promise<boolean> {
  if (!hasDesktop()) return false;
  const rundll32 = inWindowsFolder("System32", "rundll32.exe");
  const started =
    process.platform === "win32"
      ? startDetached(rundll32, ["url.dll,FileProtocolHandler", url], homedir())
      : startDetached("xdg-open", [url], homedir());
  return started.then(
    () => true,
    () => false,
  );
}
