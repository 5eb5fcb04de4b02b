// What undo and redo do to the files, for real or in thought.
import { chmodSync, mkdirSync, readdirSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { writeUserFile } from "../platform/atomic.ts";
import { isInside, realPath } from "../platform/paths.ts";
import { rename } from "../platform/rename.ts";
import { ABSENT, fingerprint, type State, stateOf } from "./state.ts";

export interface Disk {
  stateOf(path: string): State;
  hasFingerprint(path: string, wanted: string): boolean;
  /** Whether a link has taken the place of a folder on the way, so that a write would land elsewhere. */
  isBehindLink(path: string): boolean;
  /** A folder that still holds something stays. `content` is that of a file. */
  put(path: string, state: State, content: () => Buffer): void;
  move(from: string, to: string): void;
}

export const realDisk: Disk = {
  stateOf,
  hasFingerprint: (path, wanted) => fingerprint(path) === wanted,
  isBehindLink: (path) => realPath(dirname(path)) !== dirname(path),
  put(path, state, content) {
    if (state.kind === "absent") {
      if (stateOf(path).kind !== "folder") unlinkSync(path);
      else if (readdirSync(path).length === 0) rmdirSync(path);
      return;
    }
    mkdirSync(state.kind === "folder" ? path : dirname(path), { recursive: true });
    if (state.kind === "folder" && state.mode !== undefined) chmodSync(path, state.mode);
    if (state.kind === "link") symlinkSync(state.target, path);
    if (state.kind === "file") writeUserFile(path, content(), state.mode);
  },
  move(from, to) {
    mkdirSync(dirname(to), { recursive: true });
    rename(from, to);
  },
};

/** Changes nothing, and answers as if it had. */
export class ImaginedDisk implements Disk {
  /** The latest first: the states that were put since a move, and that move. */
  readonly #layers: { states: Map<string, State>; move?: { from: string; to: string } }[] = [{ states: new Map() }];

  stateOf(given: string): State {
    const found = this.#trace(given);
    return typeof found === "string" ? stateOf(found) : found;
  }

  hasFingerprint(path: string, wanted: string): boolean {
    const state = this.stateOf(path);
    const isTouched = this.#layers.length > 1 || this.#layers[0]?.states.size !== 0;
    if (state.kind === "folder") return isTouched || fingerprint(path) === wanted;
    return state.kind === "file" ? state.hash === wanted : state.kind === "link" && wanted === `link ${state.target}`;
  }

  isBehindLink(path: string): boolean {
    return this.#trace(dirname(path)) === dirname(path) && realDisk.isBehindLink(path);
  }

  put(path: string, state: State): void {
    this.#layers[0]?.states.set(path, state);
  }

  move(from: string, to: string): void {
    this.#layers.unshift({ states: new Map(), move: { from, to } });
  }

  /** The state that was imagined for a path, or else where its real file lies. */
  #trace(given: string): State | string {
    let path = given;
    for (const { states, move } of this.#layers) {
      const state = states.get(path);
      if (state) return state;
      if (move && isInside(move.to, path)) path = move.from + path.slice(move.to.length);
      else if (move && isInside(move.from, path)) return ABSENT;
    }
    return path;
  }
}
