import { browser as english } from "../en/browser.ts";
import type { Translated } from "../languages.ts";

export const browser: Translated<typeof english> = english;
