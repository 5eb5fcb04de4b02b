import { expect } from "vitest";
import { tryClaim } from "../../src/self-test/claim.ts";

/** A fault never mends itself, so there is little point in waiting for it to. */
export const SHORT_PATIENCE_MS = 300;

/** Tries the claim of that id, and gives its status with the code of its reason. */
export async function outcomeOf(claims, id, place) {
  const claim = claims.find((one) => one.id === id);
  expect(claim, id).toBeDefined();
  const { status, reason } = await tryClaim(claim, place, new AbortController().signal);
  return `${status}: ${reason.code.replace("self_test.", "")}`;
}

/** Of the lines that `--json` printed: each one that did not pass, by its id. */
export function exceptions(lines) {
  const rest = lines.filter(({ status }) => status !== "passed");
  return Object.fromEntries(rest.map(({ id, status, code, reason }) => [id, status === "failed" ? reason : code]));
}
