import { platform as english } from "../en/platform.ts";
import type { Translated } from "../languages.ts";

export const platform: Translated<typeof english> = english;
