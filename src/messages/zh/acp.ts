import { acp as english } from "../en/acp.ts";
import type { Translated } from "../languages.ts";

export const acp: Translated<typeof english> = english;
