import { terminal as english } from "../en/terminal.ts";
import type { Translated } from "../languages.ts";

export const terminal: Translated<typeof english> = english;
