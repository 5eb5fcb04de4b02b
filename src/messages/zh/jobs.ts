import { jobs as english } from "../en/jobs.ts";
import type { Translated } from "../languages.ts";

export const jobs: Translated<typeof english> = english;
