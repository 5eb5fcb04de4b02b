import { gui as english } from "../en/gui.ts";
import type { Translated } from "../languages.ts";

export const gui: Translated<typeof english> = english;
