import type { trace as english } from "../en/trace.ts";
import type { Translated } from "../languages.ts";

export const trace: Translated<typeof english> = {};
