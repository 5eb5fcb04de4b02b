import { mcp as english } from "../en/mcp.ts";
import type { Translated } from "../languages.ts";

export const mcp: Translated<typeof english> = english;
