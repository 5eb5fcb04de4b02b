import { git as english } from "../en/git.ts";
import type { Translated } from "../languages.ts";

export const git: Translated<typeof english> = english;
