// What `deskhand doctor` says about the desktop. A machine without one is no failure: all else works there.
import type { GuiConfig } from "../config/sections/gui.ts";
import { openDesktop } from "../desktop/index.ts";
import type { Desktop } from "../desktop/types.ts";
import { messageOf } from "../platform/errors.ts";
import type { Finding } from "../platform/finding.ts";
import { isBlank } from "../vision/pixels.ts";
import { isStopped, OTHER_HOST } from "./guards/stops.ts";

export async function checkDesktop(home: string, config: GuiConfig): Promise<Finding[]> {
  let desktop: Desktop | undefined;
  try {
    desktop = await openDesktop();
    const library = desktop.missingLibrary();
    const missing: Finding[] = library ? [{ name: "desktop libraries", status: "warn", detail: library.message }] : [];
    return [screenFinding(desktop), ...missing, await treeFinding(desktop), guardFinding(home, config)];
  } catch (error) {
    return [
      {
        name: "desktop",
        status: "warn",
        detail: messageOf(error),
        fix: "Only the gui tools and flows need a desktop.",
      },
    ];
  } finally {
    desktop?.close();
  }
}

function screenFinding(desktop: Desktop): Finding {
  const name = "desktop";
  const state = desktop.unavailable();
  if (state)
    return {
      name,
      status: "warn",
      detail: `The desktop is ${state}.`,
      fix: "Sign in at the screen, and keep a remote session open.",
    };
  const displays = desktop.displays();
  const detail = displays
    .map(({ box, scale }) => `${box.width}×${box.height} at ${Math.round(scale * 100)} %`)
    .join(", ");
  const isBlack =
    desktop.windows().some(({ minimized }) => !minimized) && displays.every(({ box }) => isBlank(desktop.capture(box)));
  return isBlack
    ? {
        name,
        status: "warn",
        detail: `${detail}, but the capture is blank.`,
        fix: "Wake the screen, and do not minimize a remote desktop.",
      }
    : { name, status: "ok", detail };
}

async function treeFinding(desktop: Desktop): Promise<Finding> {
  const name = "accessibility";
  const windows = desktop
    .windows()
    .filter(({ kind, minimized }) => kind !== "popup" && !minimized)
    .slice(0, 4);
  if (windows.length === 0) return { name, status: "ok", detail: "No window is open to try it on" };
  // Only whether there is a tree is kept, so the whitelist is not asked.
  for (const window of windows)
    if (await desktop.tree(window, { ms: 2000, nodes: 20 }))
      return { name, status: "ok", detail: "Windows offer a tree" };
  const fix = process.platform === "win32" ? undefined : "Install at-spi2-core, and let Deskhand launch the program.";
  return { name, status: "warn", detail: "No open window offers a tree, so they will be read from pixels.", fix };
}

function guardFinding(home: string, { whitelist, confirm }: GuiConfig): Finding {
  const name = "desktop guards";
  if (isStopped(home, OTHER_HOST))
    return { name, status: "warn", detail: "The failsafe has stopped another MCP host.", fix: "deskhand gui resume" };
  if (whitelist.length === 0)
    return {
      name,
      status: "warn",
      detail: "The whitelist is empty, so no program can be worked.",
      fix: "deskhand gui allow PROGRAM",
    };
  return {
    name,
    status: "ok",
    detail: `Whitelist: ${whitelist.join(", ")}. Confirmation is ${confirm ? "on" : "off"}`,
  };
}
