import { pool as english } from "../en/pool.ts";
import type { Translated } from "../languages.ts";

export const pool: Translated<typeof english> = english;
