import { plural } from "../../words.ts";
import { durationOf } from "../board/times.ts";

const STATUSES = { todo: "To do", in_progress: "In progress", blocked: "Blocked", done: "Done" };
const MOVES = { todo: "Move to To do", in_progress: "Start", blocked: "Block", done: "Finish" };
const EMPTY = {
  todo: "Nothing is waiting. Ask Deskhand for a plan, or press n to add a task.",
  in_progress: "A task shows here as soon as an agent takes it up.",
  done: "Finished work lands here, with what was done.",
};
const PRIORITIES = ["Urgent", "High", "Normal", "Low", "Someday"];
const NOTE_PURPOSES = { review: "What is to be different", answer: "Your answer", note: "A note" };
const REVIEWS = { waiting: "To review", accepted: "Accepted", "sent back": "Sent back" };
const CHANGES = {
  created: "Added",
  updated: "Changed",
  claimed: "Started",
  completed: "Finished",
  deleted: "Deleted",
  restored: "Restored",
};

type Status = keyof typeof STATUSES;
type Cost = { inputTokens: number; cachedTokens: number; outputTokens: number; steps: number; seconds: number };

/** The board's columns and cards, and a task's details, forms, result and history. */
export const tasks = {
  status: (status: Status) => STATUSES[status],
  emptyColumn: (status: keyof typeof EMPTY) => EMPTY[status],
  nothingMatches: "Nothing matches.",
  showMore: (rest: number) => `Show more (${rest.toLocaleString()})`,
  searchForMore: (rest: number) => `Search to find the other ${rest.toLocaleString()}`,
  welcomeTitle: "This board holds the work that you and Deskhand have planned",
  welcomeBeforeCommand: "Write down what should be done, or ask Deskhand for a plan.",
  welcomeAfterCommand:
    "then takes the tasks while you are away, and you answer its questions and review its changes here.",
  addFirstTask: "Add the first task",
  awaitsApproval: "Waiting for your approval",
  answerIn: (who: string, project: string) => `Answer in the terminal of ${who}, in ${project}`,
  workers: "Workers",
  worker: (count: number) => `Worker ${count}`,

  after: (titles: string[]) => `After ${titles.join(", ")}`,
  subtasksDone: (done: number, total: number) => `${done}/${total} subtasks`,
  doneAt: (when: string) => `Done ${when}`,
  addedAt: (when: string) => `Added ${when}`,
  took: (seconds: number) => `took ${durationOf(seconds)}`,
  interrupted: "Interrupted. The next agent can take it up.",
  started: (holder: string | undefined, ago: string) => `${holder ?? "You"} · started ${ago}`,
  priority: "Priority",
  priorityName: (priority: number) => PRIORITIES[priority - 1] ?? "",
  priorityHint: (priority: number) => `Priority ${priority}: ${PRIORITIES[priority - 1]}`,

  edit: "Edit",
  moveTo: (status: Status) => MOVES[status],
  moved: (title: string, status: Status) => `Moved "${title}" to ${STATUSES[status]}.`,
  takeAway: "Take it away",
  whyBlocked: "Why is it blocked?",
  unblock: "Unblock",
  answerAndUnblock: "Answer and unblock",
  unblocked: (title: string) => `Unblocked "${title}".`,
  delete: "Delete",
  deleted: (title: string) => `Deleted "${title}".`,
  undo: "Undo",
  deletedTasks: "Deleted tasks, the latest first",
  noDeletedTasks: "A task that is deleted can be restored here.",
  restore: "Restore",
  restoreTask: (title: string) => `Restore ${title}`,
  restored: (title: string) => `Restored "${title}".`,

  heldBy: "Held by",
  timeSpent: "Time spent",
  partOf: "Part of",
  subtasks: "Subtasks",
  comesAfter: "Comes after",
  note: "Note",
  noteHint: (purpose: keyof typeof NOTE_PURPOSES) => `${NOTE_PURPOSES[purpose]}, for the agent that takes this up`,
  addNote: "Add note",
  addedNote: "Added the note.",
  finishWithSummary: "Finish with this summary",
  history: "History",
  changedBy: (change: keyof typeof CHANGES, byPerson: boolean) =>
    `${CHANGES[change]} by ${byPerson ? "you" : "an agent"}`,
  fieldBecame: (field: string, values: string[]) => `${field.replace("_", " ")}: ${values.join(", ")}`,

  newTask: "New task",
  title: "Title",
  description: "Description",
  descriptionHint: "What should be true when it is done?",
  summary: "Summary",
  tags: "Tags",
  tagsHint: "bugfix, ui",
  findTask: "Search for a task",
  noOtherTask: "No other task of this project matches.",
  removeLink: (title: string) => `Remove ${title}`,
  addTask: "Add task",
  added: (title: string) => `Added "${title}".`,
  open: "Open",
  save: "Save",
  saved: "Saved.",
  notSaved: (fields: string[]) =>
    `Nothing was saved: the ${fields.join(" and ")} changed meanwhile. Choose which to keep.`,
  clash: (field: string) => `While you were editing, someone changed the ${field} to:`,
  nothing: "(nothing)",
  useTheirs: "Use theirs",
  keepMine: "Keep mine",

  result: "Result",
  review: (review: keyof typeof REVIEWS) => REVIEWS[review],
  check: "Check",
  checkPassed: (command: string) => `${command} passed`,
  noCheck: "None was run",
  checkOutput: "The check's output",
  cost: "Cost",
  spent: (cost: Cost) =>
    `${cost.inputTokens.toLocaleString()} tokens in (${cost.cachedTokens.toLocaleString()} cached), ` +
    `${cost.outputTokens.toLocaleString()} out, ${plural(cost.steps, "step")}, ${durationOf(cost.seconds)}`,
  toMerge: "To take it",
  noDiff: "No file changed.",
  diffCut: (commit: string | undefined) =>
    `The diff is cut short here.${commit ? ` "git show ${commit}" has all of it.` : ""}`,
  accept: "Accept",
  accepted: (title: string) => `Accepted "${title}".`,
  sendBack: "Send back",
  sentBack: (title: string) => `Sent "${title}" back to To do.`,
};
