import { frame } from "./page/frame.ts";
import { jobs } from "./page/jobs.ts";
import { statistics } from "./page/statistics.ts";
import { tasks } from "./page/tasks.ts";

/** The words of the board's page. It is compiled once for each language, with that language's `page.ts`. */
export const page = { ...frame, ...tasks, ...statistics, ...jobs };
