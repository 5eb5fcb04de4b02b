import { durationOf } from "../board/times.ts";

/** The page's figures, charts and exports. */
export const statistics = {
  scopeBeforeCommand: (isOneProject: boolean, tag: string) =>
    `${isOneProject ? "This project" : "All projects"}${tag && `, only #${tag}`}, as in`,
  onlyThisProject: "Only this project",
  exportAs: "Export as",

  doneToday: "Done today",
  doneThisWeek: "Done in 7 days",
  activeThisWeek: "Active in 7 days",
  medianTask: "Median task",
  stillOpen: "Still open",

  doneEachDay: "Tasks done each day",
  activeEachDay: "Active time each day",
  activeByHour: "When the work happens",
  openByPriority: "Open tasks by priority",
  mostUsedTags: "Most used tags",
  emptyChart: "Nothing yet.",
  barDay: (isoDay: string) => isoDay.slice(5),
  /** Above a bar, where there is little room. */
  barDuration: (seconds: number) => durationOf(seconds),
};
