import { flows as english } from "../en/flows.ts";
import type { Translated } from "../languages.ts";

export const flows: Translated<typeof english> = english;
