import { clockOf, dayOf, durationOf } from "../board/times.ts";

const MOODS = {
  working: "Working",
  thinking: "Thinking",
  idle: "Taking a break",
  sleeping: "Asleep",
  needs_you: "Needs you",
};
const CONNECTIONS = { connecting: "Connecting", live: "Live", lost: "Offline" };
const VIEWS = { board: "Board", statistics: "Statistics", unattended: "Unattended", pool: "Pool", deleted: "Deleted" };
const UNITS = { minute: "min", hour: "h", day: "d" };

/** What every view of the page has: times, the header, the toolbar, forms and keys. */
export const frame = {
  number: (value: number) => value.toLocaleString(),
  list: (items: string[]) => items.join(", "),
  labelled: (label: string, value: string) => `${label}: ${value}`,
  duration: (seconds: number) => durationOf(seconds),
  clock: (time: number) => clockOf(time),
  moment: (time: number) => `${dayOf(time)} ${clockOf(time)}`,
  justNow: "just now",
  ago: (count: number, unit: keyof typeof UNITS) => `${count} ${UNITS[unit]} ago`,

  windowTitle: (needs: number) => `(${needs}) Deskhand needs you`,
  mood: (state: keyof typeof MOODS) => MOODS[state],
  pet: (state: keyof typeof MOODS) => `The pet: ${state.replace("_", " ")}`,
  connection: (state: keyof typeof CONNECTIONS) => CONNECTIONS[state],
  disconnected: "Disconnected. This is the board as it last was.",
  retrying: (seconds: number) => (seconds > 0 ? `Trying again in ${seconds} s.` : "Trying again…"),
  retryNow: "Try now",
  unreachable: 'The background process does not answer. "deskhand board" starts it.',
  theme: "Light or dark",
  views: "Views",
  view: (view: keyof typeof VIEWS) => VIEWS[view],
  search: "Search",
  project: "Project",
  allProjects: "All projects",
  tag: "Tag",
  allTags: "All tags",

  close: "Close",
  closeMessage: "Dismiss this message",
  discard: "Discard",
  anotherFolder: "Another folder…",
  folder: "Folder",
  folderHint: "The project's full path",

  keys: "Keys",
  keyArrows: "Move among the cards (also h k j l)",
  keyOpen: "Open the card",
  keyEdit: "Edit it",
  keyPriority: "Set its priority",
  keyMove: "Move it to the next column",
  keyDone: "Mark it as done",
  keyBlock: "Block it, unblock it",
  keyDelete: "Delete it (also x)",
  keyOffer: "Take the offer of the last message, such as Undo",
  keyNew: "New task, new job",
  keySend: "Send a form",
  keyViews: "Board, statistics, unattended, pool, deleted",
  keyEscape: "Close and keep the draft, or clear the filters",
};
