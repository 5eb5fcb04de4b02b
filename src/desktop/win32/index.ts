import { usePhysicalPixels } from "../../platform/win32/layer.ts";
import type { Desktop } from "../types.ts";
import { button, click, key, movePointer, pointer, releaseAll, scroll, type } from "./input.ts";
import { openPet } from "./pet.ts";
import { capture, displays } from "./screen.ts";
import { idleMs, unavailable } from "./session.ts";
import { ownTerminal } from "./terminal.ts";
import { openTrees } from "./trees/reader.ts";
import { catchUp, focus, focused, responds, windowAt, windows } from "./windows.ts";

export function open(): Desktop {
  usePhysicalPixels();
  return {
    unavailable,
    idleMs,
    displays,
    windows,
    windowAt,
    focused,
    focus,
    responds,
    catchUp,
    missingLibrary: () => undefined,
    ownTerminal,
    capture,
    ...openTrees(),
    treeEnvironment: {},
    pet: openPet(),
    clipboard: async () => (await import("./clipboard.ts")).clipboard(),
    readSelection: async (_, input) => (await import("./clipboard.ts")).readSelection(input),
    pointer,
    movePointer,
    button,
    click,
    scroll,
    key,
    type,
    releaseAll,
    confirm: async (preview, signal) => (await import("./confirm.ts")).confirm(preview, signal),
    selectBox: async (frozen, area, signal) => (await import("./select.ts")).selectBox(frozen, area, signal),
  };
}
