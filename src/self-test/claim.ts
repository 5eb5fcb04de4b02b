// One thing that Deskhand says it can do on a PC, and what came of trying it.
import { setTimeout as sleep } from "node:timers/promises";
import { type Remark, remark } from "../gui/remark.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { untilAborted } from "../platform/until-aborted.ts";

/** After this, a claim that is still being tried has failed. */
const LIMIT_SECONDS = 90;
const POLL_MS = 25;

export interface Claim<Place> {
  /** The same in every language and release. */
  id: string;
  name: Remark;
  /** Returns the evidence that it holds. Throws `NotTried` where it cannot be tried, and anything else where it fails. */
  attempt(place: Place): Promise<Remark>;
}

export class NotTried extends Failure {}

export type Status = "passed" | "failed" | "not tried";

export interface Line {
  id: string;
  name: Remark;
  status: Status;
  reason: Remark;
  ms: number;
}

/** Rejects only when `signal` aborts. */
export async function tryClaim<Place>(claim: Claim<Place>, place: Place, signal: AbortSignal): Promise<Line> {
  signal.throwIfAborted();
  const started = performance.now();
  const late = new AbortController();
  const timer = setTimeout(
    () => late.abort(new Failure("self_test.too_slow", { seconds: LIMIT_SECONDS })),
    LIMIT_SECONDS * 1000,
  );
  const outcome = await untilAborted(claim.attempt(place), AbortSignal.any([signal, late.signal])).then(
    (reason) => ({ status: "passed" as const, reason }),
    outcomeOfError,
  );
  clearTimeout(timer);
  signal.throwIfAborted();
  return { id: claim.id, name: claim.name, ...outcome, ms: Math.round(performance.now() - started) };
}

export function outcomeOfError(error: unknown): Pick<Line, "status" | "reason"> {
  if (error instanceof NotTried) return { status: "not tried", reason: error };
  const reason = error instanceof Failure ? error : remark("self_test.unexpected", { cause: messageOf(error) });
  return { status: "failed", reason };
}

/** Looks until `isDone` holds or the time is up, and gives what it saw last. */
export async function watch<T>(ms: number, look: () => T | Promise<T>, isDone: (seen: T) => unknown): Promise<T> {
  for (const deadline = performance.now() + ms; ; await sleep(POLL_MS)) {
    const isLate = performance.now() > deadline;
    const seen = await look();
    if (isLate || isDone(seen)) return seen;
  }
}
