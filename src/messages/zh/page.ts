import type { page as english } from "../en/page.ts";
import type { Translated } from "../languages.ts";
import { frame } from "./page/frame.ts";
import { jobs } from "./page/jobs.ts";
import { statistics } from "./page/statistics.ts";
import { tasks } from "./page/tasks.ts";

export const page: Translated<typeof english> = { ...frame, ...tasks, ...statistics, ...jobs };
