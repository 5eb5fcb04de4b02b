import { explainError } from "../../platform/error-log.ts";
import { messageOf } from "../../platform/errors.ts";
import type { Finding } from "../../platform/finding.ts";

export type Check = () => Promise<Finding | Finding[]>;

/** A check that passes with what `probe` returns, and fails with what it throws. */
export function check(
  name: string,
  fix: string,
  probe: () => Promise<string> | string,
  failure: "warn" | "fail" = "fail",
): () => Promise<Finding> {
  return async () => {
    try {
      return { name, status: "ok", detail: await probe() };
    } catch (error) {
      return { name, status: failure, detail: messageOf(error), fix };
    }
  };
}

/** A check that makes its own findings. If it throws instead, that is its finding. */
export function guarded(name: string, examine: () => Promise<Finding[]>): () => Promise<Finding[]> {
  return () => examine().catch((error) => [{ name, status: "fail", detail: explainError(error) }]);
}
