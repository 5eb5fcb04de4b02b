/** @jsxImportSource preact */

import { useEffect, useRef } from "preact/hooks";
import type { Mood } from "../../kanban/mood.ts";
import type { Sprite } from "../api.ts";
import { queryString, request } from "./server.ts";
import { words } from "./words.ts";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The same frames as the pet's own window, side by side on a canvas that CSS steps through. It is the icon too. */
export function Pet({ mood: { state, glasses, wrench, fast } }: { mood: Mood }) {
  const strip = useRef<HTMLCanvasElement>(null);
  const look = queryString({ state, glasses, wrench, fast });
  useEffect(() => {
    let wanted = true;
    request<Sprite>(`pet?${look}`).then(
      (sprite) => wanted && strip.current && play(strip.current, sprite),
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [look]);
  return (
    <div class="pet" role="img" aria-label={words.pet(state)} data-look={look}>
      <canvas ref={strip} />
    </div>
  );
}

function play(strip: HTMLCanvasElement, sprite: Sprite): void {
  const { frames, milliseconds } = sprite;
  paint(strip, sprite);
  for (const running of strip.getAnimations()) running.cancel();
  const timing = { duration: milliseconds * frames.length, iterations: Infinity, easing: `steps(${frames.length})` };
  if (!stillness.matches) strip.animate({ transform: ["none", "translateX(-100%)"] }, timing);
  const icon = paint(document.createElement("canvas"), { ...sprite, frames: frames.slice(0, 1) });
  document.querySelector("link[rel=icon]")?.setAttribute("href", icon.toDataURL());
}

function paint(canvas: HTMLCanvasElement, { size, frames }: Sprite): HTMLCanvasElement {
  Object.assign(canvas, { width: size * frames.length, height: size });
  for (const [index, frame] of frames.entries()) {
    const pixels = Uint8ClampedArray.from(atob(frame), (byte) => byte.charCodeAt(0));
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, size), index * size, 0);
  }
  return canvas;
}
