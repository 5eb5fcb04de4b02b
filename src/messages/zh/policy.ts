import { policy as english } from "../en/policy.ts";
import type { Translated } from "../languages.ts";

export const policy: Translated<typeof english> = english;
