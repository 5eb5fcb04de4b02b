import { plural } from "../../words.ts";
import { quote } from "./phrases.ts";

export type WindowMark = "dialog" | "minimized" | "not responding" | "elevated" | "chosen";

/** Where `gui find` found something. The box is x, y, width and height. */
export interface Place {
  box: number[];
  score: number;
  method?: string;
}

function place({ box: [x, y, width, height], score, method }: Place): string {
  return `${width}×${height} at ${x},${y} (${method ? `${method}, ` : ""}${score})`;
}

/** What the commands of `deskhand gui` print. */
export const commands = {
  "gui.window_line": ({ title, program, marks }: { title: string; program: string; marks: WindowMark[] }) =>
    [`- window ${quote(title)} ${program}`, ...marks].join(" "),
  "gui.window_withheld": ({ program, listed }: { program: string; listed: boolean }) =>
    `- ${program} (${listed ? "listed, but needs permission" : "not on the whitelist"})`,
  "gui.no_window_open": () => "No window is open.",
  "gui.whitelist_line": ({ entries }: { entries: string[] }) => `Whitelist: ${entries.join(", ") || "empty"}`,

  "gui.found_at": ({ query, places }: { query: string; places: Place[] }) =>
    `${query}: ${places.map(place).join(", ")}`,
  "gui.found_nowhere": ({ query, seen }: { query: string; seen?: string }) =>
    `${query}: not found${seen === undefined ? "" : `. ${seen}`}`,

  "gui.capture_hint": ({ delay }: { delay: number }) =>
    `${delay ? `The screen freezes in ${delay} s. ` : ""}Drag a box around the target. Esc cancels.`,
  "gui.capture_cancelled": () => "Cancelled. Nothing was saved.",
  "gui.capture_has_twins": ({ count, places }: { count: number; places: string[] }) =>
    `it also matches in ${plural(count, "other place")} (${places.join("; ")}). Take in more of what is around it, or use it with near or nth.`,
  "gui.captured": (data: { path: string; width: number; height: number; percent: number; name: string }) =>
    `Saved ${data.path}: ${data.width}×${data.height} at ${data.percent} %. Use it as {template: ${data.name}}.`,

  "gui.whitelisted": ({ entry, file }: { entry: string; file: string }) => `${entry} is on the whitelist in ${file}.`,
  "gui.whitelist_replaced": () => "this project's config has a whitelist of its own, which replaces that one.",
  "gui.nothing_stopped": () => "Nothing is stopped.",
  "gui.resume_hint": () => "Press Enter to lift the stop, or Esc to keep it.",
  "gui.resumed": () => "The stop is lifted.",

  "gui.run_time": ({ time }: { time: number }) => new Date(time * 1000).toLocaleString("sv"),
  "gui.run_actions": ({ count }: { count: number }) => plural(count, "action"),
  "gui.run_over_data": ({ flow, data }: { flow: string; data: string }) => `${flow} over ${data}`,
  "gui.run_last_action": ({ status, line }: { status: string; line: string }) => `${status}: ${line}`,
  "gui.run_outcome": ({ status, rows }: { status: string; rows: Record<string, number> }) => {
    const counts = Object.entries(rows).map(([name, count]) => `${count} ${name}`);
    return status + (counts.length > 0 ? ` (rows: ${counts.join(", ")})` : "");
  },
};
