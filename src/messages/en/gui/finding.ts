import { type Candidate, joined, type Obstacle, quote, quoteAll, windowName } from "./phrases.ts";

const UNTIL = {
  absent: "to appear",
  disabled: "to be enabled",
  outside: "to be inside its window (scroll to it)",
  moving: "to be still",
};

function untilCleared(obstacle: Obstacle): string {
  if (obstacle.kind === "blocked") return `to take input (the dialog ${quote(obstacle.title)} blocks its window)`;
  return obstacle.kind === "covered"
    ? `to be uncovered (${windowName(obstacle.cover)} is over it)`
    : UNTIL[obstacle.kind];
}

function candidateLine({ element, ref, after, x, y }: Candidate, index: number): string {
  return joined(`- nth ${index + 1}: ${element}`, ref && `[${ref}]`, after && `after ${quote(after)}`, `at ${x},${y}`);
}

function notListed(programs: string[]): string | undefined {
  return programs.length > 0 ? `Not on the whitelist: ${programs.join(", ")}.` : undefined;
}

/** Windows, targets and templates that were not found, or not told apart. */
export const finding = {
  "gui.not_in_run": ({ title, titles }: { title: string; titles: string[] }) =>
    `The run has no window ${quote(title)}. It has: ${quoteAll(titles)}.`,
  "gui.focus_failed": ({ title }: { title: string }) => `${quote(title)} did not take the keyboard.`,
  "gui.focus_kept": ({ holder, title }: { holder: string; title: string }) =>
    `${quote(holder)} keeps the keyboard from ${quote(title)}. Deal with it first.`,
  "gui.none_chosen": () => "No window is chosen. Launch a program, or focus one that is running.",
  "gui.window_closed": () => "The run's window has closed. Launch or focus another.",
  "gui.ambiguous_window": ({ count, titles }: { count: number; titles: string[] }) =>
    `${count} windows could be meant: ${quoteAll(titles)}. Give enough of one title.`,
  "gui.no_listed_window": ({ unlisted }: { unlisted: string[] }) =>
    joined("No program on the whitelist has a window.", notListed(unlisted)),
  "gui.no_such_window": ({ wanted, titles, unlisted }: { wanted: string; titles: string[]; unlisted: string[] }) =>
    joined(`No window matches ${quote(wanted)}. There are: ${quoteAll(titles)}.`, notListed(unlisted)),
  "gui.awaited": ({ target, obstacle }: { target: string; obstacle: Obstacle }) =>
    `${target} ${untilCleared(obstacle)}`,
  "gui.awaited_window": ({ title }: { title: string }) => `the unexpected window ${quote(title)} to close`,
  "gui.unexpected_window": ({ title }: { title: string }) =>
    `The window ${quote(title)} was not expected, so the action stopped and nothing in it was pressed. To work in it, name it with window.`,
  "gui.no_table": ({ isSheet }: { isSheet: boolean }) =>
    isSheet ? "No spreadsheet is seen. In another table, give row and column." : "No table with headings is seen.",
  "gui.no_column": ({ column, headings }: { column: string | number; headings: string[] }) =>
    joined(
      `There is no column ${JSON.stringify(column)}.`,
      headings.length > 0 ? `The headings are: ${quoteAll(headings)}.` : undefined,
    ),
  "gui.rows_unnumbered": () => "The rows' numbers cannot be told here. Name the row by the text of one of its cells.",
  "gui.no_row": ({ misses }: { misses: string[] }) =>
    joined("There is no such row.", misses.length > 0 ? `Near misses: ${quoteAll(misses)}.` : undefined),
  "gui.waited_in_vain": ({ awaited }: { awaited: string }) => `Waited in vain for ${awaited}.`,
  "gui.not_found": ({ target, seen }: { target: string; seen?: string }) => joined(`Cannot find ${target}.`, seen),
  "gui.ambiguous_target": ({ count, target, candidates }: { count: number; target: string; candidates: Candidate[] }) =>
    [`${count} elements match ${target}. Use a ref, or add near, role or nth:`, ...candidates.map(candidateLine)].join(
      "\n",
    ),
  "gui.templates_off": () => "Templates are turned off in gui.locate.",
  "gui.target_changed": ({ approved, element }: { approved: string; element: string }) =>
    `The target changed from ${approved} to ${element} after the answer.`,
  "gui.ref_window_closed": ({ ref }: { ref: string | undefined }) =>
    `The ref ${ref} is stale: its window has closed. Take a snapshot.`,
  "gui.ref_stale": () => "The ref is stale. Take a snapshot.",
  "gui.no_nth": ({ count, nth }: { count: number; nth: number | undefined }) =>
    `Only ${count} match, so there is no nth ${nth}.`,
  "gui.run_windows": ({ titles }: { titles: string[] }) => `The run's windows are: ${quoteAll(titles) || "none"}.`,
  "gui.roles_here": ({ roles }: { roles: string[] }) => `The roles here are: ${roles.join(", ")}.`,
  "gui.label_without_control": () =>
    "That label is there, but no control is seen beside it. Use {text, offset} to reach one.",
  "gui.near_misses": ({ misses }: { misses: string[] }) => `Near misses: ${misses.join(", ")}.`,
  "gui.nothing_alike": () => "Nothing like it is in the window.",
  "gui.no_ref": ({ ref }: { ref: string }) => `There is no ref ${quote(ref)}. Take a snapshot for the current ones.`,
  "gui.no_screenshot": () => "A point is a place in a recent screenshot. Take a snapshot with image: true first.",
  "gui.point_outside": ({ x, y, shot }: { x: number; y: number; shot: string }) =>
    `The point ${x},${y} is not in a window of screenshot ${shot}.`,
  "gui.screenshot_stale": ({ shot }: { shot: string }) =>
    `Screenshot ${shot} is stale: the window looks different there now. Take another.`,
  "gui.no_template": ({ name, folders }: { name: string; folders: string[] }) =>
    `There is no template "${name}" in ${folders.join(", ")}. Make one with: deskhand gui capture NAME`,
  "gui.capture_black": () =>
    "The capture is black. The screen may be off, a remote desktop minimized, or the window protected from capture.",
  "gui.capture_unavailable": ({ state }: { state: "locked" | "disconnected" }) =>
    `The desktop is ${state}, so there is nothing to capture.`,
  "gui.capture_flat": () => "The screen is one flat colour, so there is nothing to capture.",
  "gui.capture_not_saved": ({ cause }: { cause: string }) => `${cause} Nothing was saved.`,
};
