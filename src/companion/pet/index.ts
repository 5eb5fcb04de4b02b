// The pet on the desktop: which frame shows, where and when. The platform's window only draws it.
import type { Mood } from "../../kanban/mood.ts";
import { logError } from "../log.ts";
import { drawPet, frameMilliseconds, PET_FRAMES, type PetLook } from "./sprite.ts";
import { type Corner, type DisplayEnv, type PetActions, type PetWindow, placeIn } from "./window.ts";

export interface PetOptions extends Omit<PetActions, "onToggle"> {
  corner: Corner;
  env: DisplayEnv;
  /** The display has gone, and the pet with it. */
  onLost(): void;
}

export interface Pet {
  /** Call it at least every few seconds, which is also when the pet follows a change of screens. */
  show(mood: Mood): void;
  close(): void;
}

export async function openPetWindow(env: DisplayEnv, actions: PetActions): Promise<PetWindow> {
  return process.platform === "win32"
    ? (await import("./win32.ts")).open(actions)
    : (await import("./x11.ts")).open(env);
}

/** Throws a Failure where there is no display. Nothing is seen before the first `show`. */
export async function openPet({ corner, env, onLost, ...actions }: PetOptions): Promise<Pet> {
  let mood: Mood | undefined;
  let drawn = "";
  let hidden = false;
  let timer: NodeJS.Timeout | undefined;
  const onToggle = () => {
    hidden = !hidden;
    if (mood) show(mood);
  };
  const window = await openPetWindow(env, { ...actions, onToggle });

  function animate(look: PetLook, visible: boolean): void {
    const { box, scale } = window.workArea();
    const place = placeIn(box, corner, scale);
    const wanted = JSON.stringify([look, place, visible]);
    if (wanted === drawn) return;
    drawn = wanted;
    clearInterval(timer);
    if (!visible) {
      window.hide();
      return;
    }
    const paint = window.load(
      Array.from({ length: PET_FRAMES }, (_, frame) => drawPet(look, frame, place.width)),
      place,
    );
    let frame = 0;
    timer = setInterval(() => guarded(() => paint(++frame % PET_FRAMES)), frameMilliseconds(look));
  }

  function show(next: Mood): void {
    mood = next;
    const { caption, ...look } = next;
    guarded(() => {
      window.describe?.(look, caption, hidden);
      animate(look, !hidden && !window.coversFullScreen());
    });
  }

  /** The scheduler lives in this process too, and must outlive any trouble with a window. */
  function guarded(draw: () => void): void {
    try {
      draw();
    } catch (error) {
      logError(error);
      onLost();
    }
  }

  return {
    show,
    close() {
      mood = undefined;
      clearInterval(timer);
      window.close();
    },
  };
}
