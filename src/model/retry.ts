import { setTimeout as sleep } from "node:timers/promises";
import { ModelFailure } from "./failure.ts";
import type { ModelEvent } from "./types.ts";

const MAX_WAIT_SECONDS = 60;

/** The one retry layer. Each wait is announced, and none is longer than a minute. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  retries: number,
  signal: AbortSignal,
  emit: (event: ModelEvent) => void,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ModelFailure) || error.kind !== "transient" || tries > retries) throw error;
      const seconds = error.retryAfter ?? Math.min(2 ** (tries - 1), MAX_WAIT_SECONDS);
      if (seconds > MAX_WAIT_SECONDS) {
        throw Object.assign(
          new ModelFailure("transient", "model.long_wait", {
            ...error.data,
            cause: error,
            minutes: Math.ceil(seconds / 60),
          }),
          { retryAfter: seconds },
        );
      }
      emit({ type: "retry", attempt: tries, seconds, reason: error.message });
      await sleep(seconds * 1000, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}
