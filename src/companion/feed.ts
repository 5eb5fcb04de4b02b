import { type FSWatcher, watch } from "node:fs";
import type { Board } from "../kanban/board.ts";
import { type Mood, moodOf, type Need, needsOf } from "../kanban/mood.ts";
import { countAwaitingReview } from "../kanban/results.ts";
import { type Action, historyAfter, latestChange } from "../kanban/rows.ts";
import { liveSessions } from "../kanban/sessions.ts";
import { wordingOn } from "../kanban/wording.ts";
import { liveWorkers } from "../kanban/workers.ts";
import { logError } from "./log.ts";

const POLL_MS = 250;
const MOOD_MS = 5000;
const BATCH = 500;

/** `refresh` names no task: the pet's mood, a session, a review or a job changed. */
export interface Push {
  action: Action | "refresh";
  task_id: string | null;
  changed_fields: string[];
}

export interface FeedListeners {
  publish(push: Push): void;
  onMood(mood: Mood, needs: Need[]): void;
}

/**
 * Notices what any process writes to the board. It asks SQLite for the data version, which costs microseconds:
 * on a timer and, while somebody is looking, whenever a writer touches the file.
 */
export class Feed {
  readonly #board: Board;
  readonly #listeners: FeedListeners;
  readonly #timer = setInterval(() => this.poll(), POLL_MS);
  #watcher: FSWatcher | undefined;
  #stopped = false;
  #version: number | undefined;
  /** The last change that was published. It is read in `poll`, where a damaged board does not stop the process. */
  #seen: number | undefined;
  #moodAt = 0;
  #scene: string | undefined;

  constructor(board: Board, listeners: FeedListeners) {
    this.#board = board;
    this.#listeners = listeners;
    this.poll();
  }

  setWatched(watched: boolean): void {
    this.#watcher?.close();
    if (this.#stopped || !watched) return;
    try {
      this.#watcher = watch(this.#board.path, () => this.poll()).on("error", logError);
    } catch (error) {
      logError(error);
    }
    this.poll();
  }

  /** `ownWrite` is for writes on this very connection, which the data version does not count. */
  poll(ownWrite = false): void {
    try {
      const [version] = this.#board.column<number>("PRAGMA data_version");
      const written = ownWrite || version !== this.#version;
      this.#version = version;
      const pushed = written && this.#pushChanges();
      if (written || performance.now() - this.#moodAt >= MOOD_MS) this.#updateMood(pushed);
    } catch (error) {
      logError(error);
    }
  }

  refresh(): void {
    this.#listeners.publish({ action: "refresh", task_id: null, changed_fields: [] });
  }

  stop(): void {
    this.#stopped = true;
    this.#watcher?.close();
    clearInterval(this.#timer);
  }

  #pushChanges(): boolean {
    this.#seen ??= latestChange(this.#board);
    const entries = historyAfter(this.#board, this.#seen, BATCH);
    for (const { seq, action, task_id, changes } of entries) {
      this.#seen = seq;
      this.#listeners.publish({ action, task_id, changed_fields: Object.keys(changes) });
    }
    // A long burst goes on at the next poll, so that requests and jobs get their turn in between.
    if (entries.length === BATCH) this.#version = undefined;
    return entries.length > 0;
  }

  #updateMood(alreadyPushed: boolean): void {
    this.#moodAt = performance.now();
    const wording = wordingOn("screen");
    const needs = needsOf(this.#board, wording);
    const mood = moodOf(this.#board, wording, needs);
    this.#listeners.onMood(mood, needs);
    const scene = JSON.stringify([
      mood,
      needs,
      liveWorkers(this.#board),
      countAwaitingReview(this.#board),
      liveSessions(this.#board)
        .map(({ id }) => id)
        .sort(),
    ]);
    if (scene !== this.#scene && !alreadyPushed) this.refresh();
    this.#scene = scene;
  }
}
