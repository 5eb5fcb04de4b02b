import koffi from "koffi";
import sharp from "sharp";
import { translationOn } from "../../messages/telling.ts";
import { Failure } from "../../platform/errors.ts";
import { escapeMarkup } from "../../platform/markup.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { overlapOf } from "../boxes.ts";
import type { Preview } from "../types.ts";
import { Connection } from "./connection.ts";
import { findStroke, keysymOf } from "./keymap.ts";
import { outliner, showPicture } from "./overlay.ts";
import { displays, scaleOf, screenBox } from "./screen.ts";
import { idIn, pointerIn, view, x, xinput } from "./xlib.ts";

type Answer = "yes" | "no" | "all";

const ANSWERS: Record<string, Answer> = { Enter: "yes", KP_Enter: "yes", Escape: "no", a: "all" };
const KEY_PRESS = 2;
const KEY_RELEASE = 3;
const REPEATED = 1 << 16;
const ALL_DEVICES = 0;
/** No modifier but, perhaps, Caps Lock and Num Lock. */
const LOCKS = [0, 2, 16, 18];
const EventMask = koffi.pointer(koffi.struct({ device: "int", length: "int", events: "uint8 *" }));
/** At 100 %. */
const PANEL = { width: 560, padding: 10, gap: 14, background: "#20242b" };

export async function confirm(
  display: string,
  { lines, spot, keyless }: Preview,
  signal: AbortSignal,
): Promise<Answer> {
  signal.throwIfAborted();
  const server = new Connection(display);
  try {
    const scale = scaleOf(server);
    const panel = await drawPanel(lines, scale);
    const answers = keyless ? new Map() : grabKeys(server);
    const monitor = displays(server).find(({ box }) => overlapOf(box, spot))?.box ?? screenBox(server);
    showPicture(server, panel, ...placeBeside(spot, panel, monitor, Math.round(PANEL.gap * scale)));
    outliner(server, Math.round(3 * scale))(spot);
    return await nextAnswer(server, answers, signal);
  } finally {
    server.close();
  }
}

async function drawPanel(lines: string[], scale: number): Promise<Pixels> {
  const plain = lines.map((line) => escapeMarkup(line.replace(/\p{Cc}/gu, " ")));
  // The language chooses among the forms of Chinese characters. A hyphen at a break would pass for a part of the text.
  const language = translationOn("screen")?.locale ?? "en";
  const text = `<span foreground="white" lang="${language}" insert_hyphens="false">${plain.join("\n")} </span>`;
  const width = Math.round(PANEL.width * scale);
  const dpi = Math.round(96 * scale);
  const padding = Math.round(PANEL.padding * scale);
  const { data, info } = await sharp({ text: { text, font: "sans 11", width, dpi, rgba: true, wrap: "word-char" } })
    .flatten({ background: PANEL.background })
    .extend({ top: padding, bottom: padding, left: padding, right: padding, background: PANEL.background })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

/** Below the spot or else above it, and always on the monitor. */
function placeBeside(spot: Box, { width, height }: Pixels, monitor: Box, gap: number): [number, number] {
  const below = spot.y + spot.height + gap;
  const top = below + height <= monitor.y + monitor.height ? below : spot.y - gap - height;
  const left = Math.min(spot.x, monitor.x + monitor.width - width);
  return [Math.max(monitor.x, left), Math.max(monitor.y, top)];
}

/**
 * Takes the answering keys from every physical keyboard, before they reach the one keyboard that programs see.
 * A plain grab would lose to an open menu, which has grabbed that keyboard, and would make the window lose the focus.
 */
function grabKeys(server: Connection): Map<number, Answer> {
  xinput.XIQueryVersion(server.display, Int32Array.of(2), Int32Array.of(2));
  const events = Uint8Array.of((1 << KEY_PRESS) | (1 << KEY_RELEASE));
  const mask = koffi.as({ device: ALL_DEVICES, length: 1, events }, EventMask);
  const answers = new Map<number, Answer>();
  for (const [key, answer] of Object.entries(ANSWERS)) {
    const keycode = findStroke(server, keysymOf(key))?.keycode ?? x.XKeysymToKeycode(server.display, keysymOf(key));
    if (!keycode) continue;
    const locks = Int32Array.from(LOCKS.flatMap((modifiers) => [modifiers, 0]));
    if (xinput.XIGrabKeycode(server.display, ALL_DEVICES, keycode, server.root, 1, 1, 0, mask, LOCKS.length, locks)) {
      throw new Failure("desktop.key_taken", { key });
    }
    answers.set(keycode, answer);
  }
  return answers;
}

/** A key counts at its release, so the program gets no part of it, and only if it went down while the preview showed. */
async function nextAnswer(server: Connection, answers: Map<number, Answer>, signal: AbortSignal): Promise<Answer> {
  const pressed = new Set<number>();
  for (const events = server.events(signal); ; ) {
    const { value: event } = await events.next();
    if (!x.XGetEventData(server.display, event)) continue;
    const details = view(pointerIn(event, 48), 124);
    const type = idIn(event, 36);
    const keycode = idIn(details, 56);
    const flags = idIn(details, 120);
    x.XFreeEventData(server.display, event);
    if (type === KEY_PRESS && !(flags & REPEATED)) pressed.add(keycode);
    const answer = answers.get(keycode);
    if (type === KEY_RELEASE && answer && pressed.has(keycode)) return answer;
  }
}
