import { shell as english } from "../en/shell.ts";
import type { Translated } from "../languages.ts";

export const shell: Translated<typeof english> = english;
