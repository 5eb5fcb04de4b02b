import { board as english } from "../en/board.ts";
import type { Translated } from "../languages.ts";

export const board: Translated<typeof english> = english;
