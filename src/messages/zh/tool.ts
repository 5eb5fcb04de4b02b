import { tool as english } from "../en/tool.ts";
import type { Translated } from "../languages.ts";

export const tool: Translated<typeof english> = english;
