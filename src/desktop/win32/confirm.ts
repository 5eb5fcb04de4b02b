import { openLayer } from "../../platform/win32/layer.ts";
import { overlapOf } from "../boxes.ts";
import type { Preview } from "../types.ts";
import { blank, caption, outlined, remove, VK, withKeys } from "./overlay.ts";
import { displays, virtualScreen } from "./screen.ts";

const ANSWERS: Record<number, "yes" | "no" | "all"> = { [VK.Enter]: "yes", [VK.Escape]: "no", [VK.A]: "all" };

export async function confirm({ lines, spot, keyless }: Preview, signal: AbortSignal): Promise<"yes" | "no" | "all"> {
  const all = displays();
  const { box: screen, scale } = all.find(({ box }) => overlapOf(box, spot)) ??
    all[0] ?? { box: virtualScreen(), scale: 1 };
  const line = Math.round(3 * scale);
  const gap = Math.round(12 * scale);
  const text = caption(lines.join("\n"), scale, Math.min(screen.width, Math.round(560 * scale)));
  const below = spot.y + spot.height + gap;
  const y = below + text.height <= screen.y + screen.height ? below : spot.y - gap - text.height;
  const x = Math.min(spot.x, screen.x + screen.width - text.width);
  const mark = openLayer({ className: "DeskhandMark" });
  const panel = openLayer({ className: "DeskhandMark" });
  let shown = false;
  try {
    return await withKeys(keyless ? [] : Object.values(VK), signal, (key) => {
      // Shown only once the keys are taken, so that whoever sees the question can answer it.
      if (!shown) {
        mark.show(outlined(blank(spot.width + 2 * line, spot.height + 2 * line), line), {
          x: spot.x - line,
          y: spot.y - line,
        });
        panel.show(text, { x: Math.max(screen.x, x), y: Math.max(screen.y, y) });
      }
      shown = true;
      return key === undefined ? undefined : ANSWERS[key];
    });
  } finally {
    remove(mark, panel);
  }
}
