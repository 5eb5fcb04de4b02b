// Tasks as text, for a model or a terminal.

import { oneLine } from "../platform/text.ts";
import type { Board } from "./board.ts";
import { waitingFor } from "./dependencies.ts";
import { toldTask, toldText } from "./origins.ts";
import { getTask, historyOf, subtasksOf } from "./rows.ts";
import { holderData, liveSession } from "./sessions.ts";
import { PERSON, type Task } from "./task.ts";
import { ENGLISH, type Wording } from "./wording.ts";

const NOTES_SHOWN = 10;
const SUBTASKS_SHOWN = 50;

/** `reader` is the session that will read the line. Scripts read it too, so only its remarks are ever translated. */
export function taskLine(board: Board, task: Task, reader?: string, wording = ENGLISH): string {
  const remarks = remarksOn(board, toldTask(board, task, wording), reader, wording)
    .filter(Boolean)
    .join("; ");
  const tags = task.tags.map((tag) => ` #${tag}`).join("");
  return `${task.id} [${task.status}] P${task.priority} ${task.title}${tags}${remarks && ` (${remarks})`}`;
}

/** All that someone who takes the task up needs to know. */
export function describeTask(board: Board, id: string, reader?: string, wording = ENGLISH): string {
  const { say } = wording;
  const task = toldTask(board, getTask(board, id), wording);
  const subtasks = subtasksOf(board, id);
  return [
    taskLine(board, { ...task, note: null, blocked_reason: null, summary: null }, reader, wording),
    task.description,
    task.blocked_reason && say("board.task_blocked", { text: task.blocked_reason }),
    task.summary && say("board.task_summary", { text: task.summary }),
    ...noteLines(board, task, wording),
    ...subtasks
      .slice(0, SUBTASKS_SHOWN)
      .map(({ id, status, title }) => say("board.task_subtask", { id, status, title })),
    subtasks.length > SUBTASKS_SHOWN && say("board.more_subtasks", { count: subtasks.length - SUBTASKS_SHOWN }),
  ]
    .filter(Boolean)
    .join("\n");
}

/** The latest notes. One that was written while the task was blocked follows the question that it answers. */
function noteLines(board: Board, task: Task, wording: Wording): string[] {
  const { say } = wording;
  const notes: { line: string; question: string | null }[] = [];
  let question: string | null = null;
  for (const { session, changes } of historyOf(board, task.id)) {
    const note = changes.note?.[1];
    if (note) notes.push({ line: say("board.task_note", { text: note, byPerson: session === PERSON }), question });
    if (changes.blocked_reason) {
      const [, reason] = changes.blocked_reason;
      question = reason && toldText(board, task.id, reason, wording);
    }
  }
  return notes.slice(-NOTES_SHOWN).flatMap(({ line, question }, at, shown) => {
    const previous = at === 0 ? task.blocked_reason : shown[at - 1]?.question;
    return question && question !== previous ? [say("board.task_was_blocked", { text: question }), line] : line;
  });
}

function remarksOn(board: Board, task: Task, reader: string | undefined, wording: Wording): (string | false | null)[] {
  const { say } = wording;
  if (task.status === "done") return [task.summary && oneLine(task.summary, 100)];
  const waits = waitingFor(board, task).map(({ id }) => id);
  return [
    task.holder && holding(board, task.holder, reader, wording),
    task.blocked_reason && oneLine(task.blocked_reason, 160),
    task.parent_id && say("board.remark_parent", { id: task.parent_id }),
    waits.length > 0 && say("board.remark_after", { ids: waits }),
    task.note && say("board.remark_note", { text: oneLine(task.note, 160) }),
  ];
}

function holding(board: Board, holder: string, reader: string | undefined, { say }: Wording): string {
  if (holder === reader) return say("board.remark_yours");
  const session = liveSession(board, holder);
  return session ? say("board.remark_held", holderData(session)) : say("board.remark_interrupted");
}
