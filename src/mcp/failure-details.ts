import { Failure } from "../platform/errors.ts";
import { Refused } from "../policy/authorize.ts";
import type { ToolDetails } from "./extension.ts";

/** The details of a call that threw. An unexpected error has none. */
export function failureDetails(error: unknown): ToolDetails | undefined {
  if (!(error instanceof Failure)) return undefined;
  return { error: error.toJSON(), ...(error instanceof Refused && { needs: error.needs }) };
}
