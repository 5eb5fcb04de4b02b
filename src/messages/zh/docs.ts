import { docs as english } from "../en/docs.ts";
import type { Translated } from "../languages.ts";

export const docs: Translated<typeof english> = english;
