import { agent as english } from "../en/agent.ts";
import type { Translated } from "../languages.ts";

export const agent: Translated<typeof english> = english;
