import { homedir } from "node:os";
import { checkBoard } from "../kanban/board.ts";
import { projectOf } from "../kanban/project.ts";
import { askDaemon, ensureDaemon } from "../platform/daemon.ts";
import { hasDesktop, openInDefaultBrowser } from "../platform/default-browser.ts";
import { startDetached } from "../platform/detached.ts";
import { poolAddress } from "../runs/pool/address.ts";
import { shareLanguage } from "./language.ts";

/** Starts the background process if need be. `opened` is false where no window was opened. */
export async function showBoard({
  open = true,
  folder = process.cwd(),
} = {}): Promise<{ url: string; opened: boolean }> {
  checkBoard();
  await shareLanguage();
  const address = poolAddress();
  if (address) await askDaemon("use-pool", { address });
  // Tells the page which project a new task goes to.
  const here = new URLSearchParams({ here: projectOf(folder) });
  const opened = open && (await openBoardWindow(`${await askDaemon<string>("ticket", {})}&${here}`));
  // The user must paste the address into a browser, which may take longer than an idle process stays up.
  const { url } = await ensureDaemon({ stay: !opened });
  // Not as a fragment, with which a script could no longer use this address for the WebSocket.
  return { url: url.replace("?", `?${here}&`), opened };
}

/** An app window of Edge or Chrome, or else a tab in the default browser. */
export async function openBoardWindow(url: string): Promise<boolean> {
  if (!hasDesktop()) return false;
  const { findBrowser } = await import("../../mcp-servers/browser/find.ts");
  const appWindow = async () => startDetached(findBrowser(), [`--app=${url}`, "--window-size=1280,820"], homedir());
  return appWindow().then(
    () => true,
    () => openInDefaultBrowser(url),
  );
}
