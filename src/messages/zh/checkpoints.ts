import { checkpoints as english } from "../en/checkpoints.ts";
import type { Translated } from "../languages.ts";

export const checkpoints: Translated<typeof english> = english;
