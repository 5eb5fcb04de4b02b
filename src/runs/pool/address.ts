// All that is known of the pool before its code is loaded.
import { POOL_VARIABLE } from "../../config/child-environment.ts";

export function poolAddress(): string | undefined {
  return process.env[POOL_VARIABLE]?.trim() || undefined;
}

export function poolJobName(id: number): string {
  return `pool_${id}`;
}

/** The number in `pool_12`. Undefined for any other id, such as that of a job on this PC. */
export function poolJobNumber(name: string): number | undefined {
  const digits = /^pool[_ -]?(\d{1,9})$/i.exec(name.normalize("NFKC").trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}
