// Windows takes a notification away after seconds. A reminder is a card of our own, which stays until it is clicked.
// It never takes the focus, so a key that was meant for another window cannot dismiss it unread.
import { t } from "../../messages/telling.ts";
import { type Layer, openLayer, pumpMessages } from "../../platform/win32/layer.ts";
import { caption } from "./overlay.ts";
import { displays, virtualScreen } from "./screen.ts";

const WM = { MOUSEACTIVATE: 0x21, DISPLAYCHANGE: 0x7e, LBUTTONUP: 0x202 };
const MA_NOACTIVATE = 3;
const CARD = { width: 480, top: 48 };
const PUMP_MS = 125;

/** The first one shows. */
const texts: string[] = [];
let card: { layer: Layer; pump: NodeJS.Timeout } | undefined;

export function showReminder(text: string): void {
  card ??= {
    layer: openLayer({ className: "DeskhandReminder", cursor: "hand", onMessage }),
    pump: setInterval(pumpMessages, PUMP_MS).unref(),
  };
  texts.push(text);
  draw();
}

export function isShowingReminder(): boolean {
  return card !== undefined;
}

function onMessage(message: number): number | undefined {
  if (message === WM.LBUTTONUP) texts.shift();
  if (message === WM.LBUTTONUP || message === WM.DISPLAYCHANGE) setImmediate(draw);
  return message === WM.MOUSEACTIVATE ? MA_NOACTIVATE : undefined;
}

function draw(): void {
  if (texts.length === 0) {
    clearInterval(card?.pump);
    card?.layer.close();
    card = undefined;
    return;
  }
  const { box, scale } = displays().find(({ primary }) => primary) ?? { box: virtualScreen(), scale: 1 };
  const footer = t("windows.notice_footer", { waiting: texts.length - 1 });
  const picture = caption(`${texts[0]}\n\n${footer}`, scale, Math.min(box.width, Math.round(CARD.width * scale)));
  card?.layer.show(picture, { x: box.x + ((box.width - picture.width) >> 1), y: box.y + Math.round(CARD.top * scale) });
}
