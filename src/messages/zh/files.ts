import { files as english } from "../en/files.ts";
import type { Translated } from "../languages.ts";

export const files: Translated<typeof english> = english;
