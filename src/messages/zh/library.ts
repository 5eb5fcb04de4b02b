import { library as english } from "../en/library.ts";
import type { Translated } from "../languages.ts";

export const library: Translated<typeof english> = english;
