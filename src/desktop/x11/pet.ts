// The pet lies over all windows, so it would be in their captures. While a run works under it, it goes behind them.
import type { Box } from "../../platform/pixels.ts";
import { overlapOf } from "../boxes.ts";
import type { Pet } from "../types.ts";
import type { Connection } from "./connection.ts";
import { attributesOf } from "./screen.ts";
import { family, OVERLAY_CLASS } from "./windows.ts";
import { x } from "./xlib.ts";

const TITLE = "Deskhand pet";

export function petOn(server: Connection): Pet {
  let lowered: number | undefined;
  return {
    lower(boxes) {
      const pet = petOver(server, boxes);
      if (!pet) return false;
      lowered = pet;
      x.XLowerWindow(server.display, pet);
      return server.sync();
    },
    raise() {
      if (lowered && server.sync()) x.XRaiseWindow(server.display, lowered);
      server.sync();
      lowered = undefined;
    },
  };
}

function petOver(server: Connection, boxes: Box[]): number | undefined {
  for (const top of family(server, server.root).children.reverse()) {
    const seen = attributesOf(server, top);
    if (!seen?.shown || !boxes.some((box) => overlapOf(box, seen.box))) continue;
    if (!seen.unmanaged) return undefined;
    const isOurs = server.bytes(top, "WM_CLASS").includes(OVERLAY_CLASS);
    if (isOurs && server.bytes(top, "WM_NAME").toString() === TITLE) return top;
  }
  return undefined;
}
