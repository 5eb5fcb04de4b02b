import { config as english } from "../en/config.ts";
import type { Translated } from "../languages.ts";

export const config: Translated<typeof english> = english;
