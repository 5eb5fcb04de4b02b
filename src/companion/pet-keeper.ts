import * as z from "zod";
import { petCorner } from "../config/sections/board.ts";
import type { Mood } from "../kanban/mood.ts";
import { shrinkHeap } from "../platform/memory.ts";

export const petRequest = z.object({
  show: z.boolean(),
  corner: petCorner.optional(),
  /** The display of whoever asked for the pet. This process may have been started without one. */
  env: z.object({ DISPLAY: z.string().optional(), XAUTHORITY: z.string().optional() }).default({}),
});

type Corner = z.output<typeof petCorner>;

/** Opens and closes the pet's window on request, and hands it the mood. Its native code loads only then. */
export class PetKeeper {
  readonly #corner: Corner;
  readonly #actions: { onOpenBoard(): void; onQuit(): void };
  #window: { show(mood: Mood): void; close(): void } | undefined;
  #mood: Mood | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(corner: Corner, onOpenBoard: () => void, onQuit: () => void) {
    this.#corner = corner;
    this.#actions = { onOpenBoard, onQuit };
  }

  get showing(): boolean {
    return this.#window !== undefined;
  }

  /** Requests take turns, so that two at once do not leave two pets. */
  request({ show, corner = this.#corner, env }: z.output<typeof petRequest>): Promise<void> {
    const done = this.#turn.then(async () => {
      this.close();
      if (!show) return;
      const { openPet } = await import("./pet/index.ts");
      this.#window = await openPet({ corner, env, ...this.#actions, onLost: () => this.close() });
      if (this.#mood) this.#window?.show(this.#mood);
      // The process now stays for hours, and needs little of what its start used.
      shrinkHeap();
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  show(mood: Mood): void {
    this.#mood = mood;
    this.#window?.show(mood);
  }

  close(): void {
    this.#window?.close();
    this.#window = undefined;
  }
}
