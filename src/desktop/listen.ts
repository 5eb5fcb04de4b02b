// Hears a person's mouse and keyboard, for recording. It takes nothing away from the program that gets the input.

import { once } from "node:events";
import { learnOrigins } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import type { Point } from "../platform/pixels.ts";
import { startWorker } from "../platform/self.ts";
import type { Button, Key } from "./types.ts";

export type Heard = {
  /** The modifiers that were down. Those that only chose a character, as AltGr does, are left out. */
  held: Key[];
} & (
  | { kind: "press" | "release"; button: Button; point: Point }
  | { kind: "wheel"; point: Point; down: number; right: number }
  /** `key` is a key's name or the character that it typed. It is missing for a dead key or an input method's. */
  | { kind: "key"; key?: Key }
);

/** `time` is in Unix milliseconds. */
export type InputEvent = Heard & { time: number };

/** One system's listener. `poll` must be called every few milliseconds, and calls `hear`. */
export type Listen = (hear: (heard: Heard) => void) => { poll(): void; close(): void };

/** Resolves once input is heard. That happens on a thread of its own, since Windows makes all input wait for it. */
export async function listen(
  onEvent: (event: InputEvent) => void,
  onError: (error: Error) => void,
): Promise<AsyncDisposable> {
  const worker = startWorker("src/desktop/listen.worker.ts");
  const ended = new Promise((resolve) => worker.on("exit", resolve));
  try {
    await once(worker, "message");
  } catch (error) {
    // A `Failure` from the other thread comes with its code and data.
    learnOrigins([error]);
    throw new Failure("desktop.cannot_listen", { cause: error as Error });
  }
  worker.on("message", onEvent).on("error", onError);
  return {
    async [Symbol.asyncDispose]() {
      worker.postMessage("close");
      await ended;
    },
  };
}
