import { model as english } from "../en/model.ts";
import type { Translated } from "../languages.ts";

export const model: Translated<typeof english> = english;
