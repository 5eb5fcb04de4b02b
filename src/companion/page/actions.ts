// What a person does to a task. Each says how it went, and resolves to whether it worked.

import type { Status } from "../../kanban/task.ts";
import type { Card } from "../cards.ts";
import type { Edit } from "../edits.ts";
import { clearNotice, complain, confirm } from "./notice.tsx";
import { Refusal, request } from "./server.ts";
import { words } from "./words.ts";

/** A task as the person saw it. */
export type Seen = Pick<Card, "id" | "title" | "revision">;

/** The revision after this page's own last write to each task, which the card may not show yet. */
const ownRevisions = new Map<string, number>();
/** Writes go one after another, so that quick keys arrive in order and each knows of the one before. */
let lastWrite: Promise<unknown> = Promise.resolve();

function write(route: string, task: Seen, body: object, onDone = clearNotice): Promise<boolean> {
  const send = async () => {
    const seen = Math.max(task.revision, ownRevisions.get(task.id) ?? 0);
    try {
      ownRevisions.set(task.id, (await request<Seen>(route, { id: task.id, seen, ...body })).revision);
      onDone();
      return true;
    } catch (error) {
      const isHeld = error instanceof Refusal && error.code === "board.held_on_page";
      const run = () => write(route, task, { ...body, force: true }, onDone);
      complain(error, isHeld ? { label: words.takeAway, run } : undefined);
      return false;
    }
  };
  const result = lastWrite.then(send);
  lastWrite = result;
  return result;
}

/** `seen` is for an edit that was begun at an earlier revision. */
export function editTask(task: Seen, edit: Edit & { seen?: number }, onDone?: () => void): Promise<boolean> {
  return write("edit", task, edit, onDone);
}

export function moveTask(task: Seen, status: Status, more: Edit = {}, onDone?: () => void): Promise<boolean> {
  return editTask(task, { status, ...more }, () => {
    confirm(words.moved(task.title, status));
    onDone?.();
  });
}

export function deleteTask(task: Seen, onDone?: () => void): Promise<boolean> {
  return write("delete", task, {}, () => {
    confirm(words.deleted(task.title), { label: words.undo, run: () => restoreTask(task) });
    onDone?.();
  });
}

export function restoreTask(task: Seen): Promise<boolean> {
  return write("restore", task, {}, () => confirm(words.restored(task.title)));
}

export function reviewTask(task: Seen, accept: boolean, note: string, onDone: () => void): Promise<boolean> {
  return write("review", task, { accept, note }, () => {
    confirm(accept ? words.accepted(task.title) : words.sentBack(task.title));
    onDone();
  });
}
