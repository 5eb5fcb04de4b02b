import { desktop as english } from "../en/desktop.ts";
import type { Translated } from "../languages.ts";

export const desktop: Translated<typeof english> = english;
