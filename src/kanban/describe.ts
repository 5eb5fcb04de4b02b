// Tasks as text, for a model or a terminal.
import { oneLine } from "../platform/text.ts";
import type { Board } from "./board.ts";
import { waitingFor } from "./dependencies.ts";
import { getTask, historyOf, subtasksOf } from "./rows.ts";
import { liveSession, sessionName } from "./sessions.ts";
import { PERSON, type Task } from "./task.ts";

const NOTES_SHOWN = 10;
const SUBTASKS_SHOWN = 50;

/** `reader` is the session that will read the line. */
export function taskLine(board: Board, task: Task, reader?: string): string {
  const remarks = remarksOn(board, task, reader).filter(Boolean).join("; ");
  const tags = task.tags.map((tag) => ` #${tag}`).join("");
  return `${task.id} [${task.status}] P${task.priority} ${task.title}${tags}${remarks && ` (${remarks})`}`;
}

/** All that someone who takes the task up needs to know. */
export function describeTask(board: Board, id: string, reader?: string): string {
  const task = getTask(board, id);
  const subtasks = subtasksOf(board, id);
  return [
    taskLine(board, { ...task, note: null, blocked_reason: null, summary: null }, reader),
    task.description,
    task.blocked_reason && `Blocked: ${task.blocked_reason}`,
    task.summary && `Summary: ${task.summary}`,
    ...noteLines(board, task),
    ...subtasks.slice(0, SUBTASKS_SHOWN).map(({ id, status, title }) => `Subtask: ${id} [${status}] ${title}`),
    subtasks.length > SUBTASKS_SHOWN && `…and ${subtasks.length - SUBTASKS_SHOWN} more subtasks`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** The latest notes. One that was written while the task was blocked follows the question that it answers. */
function noteLines(board: Board, task: Task): string[] {
  const notes: { line: string; question: string | null }[] = [];
  let question: string | null = null;
  for (const { session, changes } of historyOf(board, task.id)) {
    const note = changes.note?.[1];
    if (note) notes.push({ line: `${session === PERSON ? "Note from the user" : "Note"}: ${note}`, question });
    if (changes.blocked_reason) question = changes.blocked_reason[1];
  }
  return notes.slice(-NOTES_SHOWN).flatMap(({ line, question }, at, shown) => {
    const previous = at === 0 ? task.blocked_reason : shown[at - 1]?.question;
    return question && question !== previous ? [`It was blocked: ${question}`, line] : line;
  });
}

function remarksOn(board: Board, task: Task, reader?: string): (string | false | null)[] {
  if (task.status === "done") return [task.summary && oneLine(task.summary, 100)];
  const waits = waitingFor(board, task).map(({ id }) => id);
  return [
    task.holder && holding(board, task.holder, reader),
    task.blocked_reason && oneLine(task.blocked_reason, 160),
    task.parent_id && `part of ${task.parent_id}`,
    waits.length > 0 && `after ${waits.join(", ")}`,
    task.note && `note: ${oneLine(task.note, 160)}`,
  ];
}

function holding(board: Board, holder: string, reader?: string): string {
  if (holder === reader) return "yours";
  const session = liveSession(board, holder);
  return session ? `held by ${sessionName(session)}` : "interrupted, free to claim";
}
