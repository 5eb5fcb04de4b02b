import { cli as english } from "../en/cli.ts";
import type { Translated } from "../languages.ts";

export const cli: Translated<typeof english> = english;
