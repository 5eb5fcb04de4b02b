// Chromium, and so Electron and WebView2, builds a page's tree only once it believes that a screen reader is there.
import type { Handle } from "../../../platform/win32/api.ts";
import { classOf, handlesIn, IsWindowVisible } from "../handles.ts";
import type { Reading } from "../trees/reading.ts";
import { accessibleOf, childCountOf, textOf } from "./accessible.ts";
import { SendMessage } from "./classic.ts";
import { CONTROL_MESSAGES, OBJID } from "./ids.ts";

const PAGE_CLASS = "Chrome_RenderWidgetHostHWND";
/** Chromium announces an object with this id, and takes whoever asks for it to be a screen reader. */
const SCREEN_READER_ID = 1;
const PAUSE_MS = 50;
const MOST_PAUSES = 20;

const woken = new Set<Handle>();

/** Asks each page in a window for its tree, once, and gives it a second to build that. */
export function wakeChromium(window: Handle, reading: Reading): void {
  const pages = handlesIn(window).filter((handle) => classOf(handle) === PAGE_CLASS && IsWindowVisible(handle));
  for (const page of pages.filter((handle) => !woken.has(handle))) {
    woken.add(page);
    SendMessage(page, CONTROL_MESSAGES.WM_GETOBJECT, 0, SCREEN_READER_ID);
    for (let pauses = 0; !hasTree(page) && pauses < MOST_PAUSES && reading.mayGoOn(); pauses++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

function hasTree(page: Handle): boolean {
  const document = accessibleOf(page, OBJID.OBJID_CLIENT);
  if (!document) return false;
  // Reading a name is the second sign that Chromium waits for.
  textOf(document, "name");
  return childCountOf(document) > 0;
}
