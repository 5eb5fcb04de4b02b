// What `deskhand doctor` says about the desktop. A machine without one is no failure: all else works there.

import type { GuiConfig } from "../config/sections/gui.ts";
import { openDesktop } from "../desktop/index.ts";
import type { Desktop } from "../desktop/types.ts";
import { sentence } from "../messages/index.ts";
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
        fix: sentence("gui.desktop_optional"),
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
      detail: sentence("gui.desktop_state", { state }),
      fix: sentence("gui.fix_sign_in"),
    };
  const displays = desktop.displays();
  const screens = displays.map(({ box: { width, height }, scale }) => ({
    width,
    height,
    percent: Math.round(scale * 100),
  }));
  const detail = sentence("gui.screens", { screens });
  const isBlack =
    desktop.windows().some(({ minimized }) => !minimized) && displays.every(({ box }) => isBlank(desktop.capture(box)));
  return isBlack
    ? {
        name,
        status: "warn",
        detail: sentence("gui.screens_blank", { detail }),
        fix: sentence("gui.fix_wake_screen"),
      }
    : { name, status: "ok", detail };
}

async function treeFinding(desktop: Desktop): Promise<Finding> {
  const name = "accessibility";
  const windows = desktop
    .windows()
    .filter(({ kind, minimized }) => kind !== "popup" && !minimized)
    .slice(0, 4);
  if (windows.length === 0) return { name, status: "ok", detail: sentence("gui.tree_untried") };
  // Only whether there is a tree is kept, so the whitelist is not asked.
  for (const window of windows)
    if (await desktop.tree(window, { ms: 2000, nodes: 20 }))
      return { name, status: "ok", detail: sentence("gui.tree_offered") };
  const fix = process.platform === "win32" ? undefined : sentence("gui.fix_install_atspi");
  return { name, status: "warn", detail: sentence("gui.tree_missing"), fix };
}

function guardFinding(home: string, { whitelist, confirm }: GuiConfig): Finding {
  const name = "desktop guards";
  if (isStopped(home, OTHER_HOST))
    return { name, status: "warn", detail: sentence("gui.other_host_stopped"), fix: "deskhand gui resume" };
  if (whitelist.length === 0)
    return {
      name,
      status: "warn",
      detail: sentence("gui.whitelist_empty"),
      fix: "deskhand gui allow PROGRAM",
    };
  return {
    name,
    status: "ok",
    detail: sentence("gui.guards_in_force", { whitelist, confirm }),
  };
}
