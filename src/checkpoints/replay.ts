// Takes the steps of turns backwards or forwards, and leaves alone whatever is not as the step expects it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { sentence } from "../messages/index.ts";
import { removeDrafts } from "../platform/drafts.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { isInside, shownPath } from "../platform/paths.ts";
import { type Disk, ImaginedDisk, realDisk } from "./disk.ts";
import { isMadeByTools } from "./ignored.ts";
import type { Change, Journal, Standing, Step } from "./journal.ts";
import { hashOf, isSame, MAX_COPY_BYTES, type State, stateOf } from "./state.ts";

export type Direction = "undo" | "redo";
type Move = Extract<Change, { movedFrom: string }>;
/** What stands in a step's way, or that there is nothing to do, or how to take it. */
type Plan = { obstacle: string } | "already" | { take(): void; found?: State };

export class Replay {
  /** By path, why it was left alone. */
  readonly left = new Map<string, string>();
  /** A file could not be written, and another try may help. */
  hasFailed = false;
  readonly #project: string;
  readonly #direction: Direction;
  readonly #pass: number | undefined;
  readonly #disk: Disk;
  /** By path, what was there before this replay first changed it, and what it put there last. */
  readonly #changed = new Map<string, { first: State; now: State }>();
  /** By path, what the last step that names it wanted there. */
  readonly #wanted = new Map<string, State>();
  readonly #moves: string[] = [];
  readonly #swept = new Set<string>();

  /** Without a pass it is a preview, and changes nothing. */
  constructor(project: string, direction: Direction, pass?: number) {
    this.#project = project;
    this.#direction = direction;
    this.#pass = pass;
    this.#disk = pass === undefined ? new ImaginedDisk() : realDisk;
  }

  /** Throws, having changed nothing, where a copy that the steps need is gone. */
  check(journal: Journal, steps: Step[]): void {
    for (const step of this.#direction === "undo" ? steps : []) {
      const { change } = step;
      if (!("before" in change) || change.before.kind !== "file" || journal.copyOf(change.before.hash)) continue;
      throw new Failure("checkpoints.copy_missing", { name: this.shown(change.path), folder: journal.folder });
    }
  }

  take(journal: Journal, steps: Step[]): void {
    const reached = this.#direction === "undo" ? "undone" : "applied";
    const failed = new Set<string>();
    for (const step of this.#direction === "undo" ? steps.toReversed() : steps) {
      const { change, index, standing } = step;
      if (this.hasFailed && [...failed].some((path) => isInside(change.path, path))) continue;
      const mark = (to: Standing, found?: State): void => {
        if (this.#pass !== undefined) journal.mark([index], { standing: to, pass: this.#pass, found });
      };
      try {
        const plan = "movedFrom" in change ? this.#planMove(change) : this.#planPut(step, change, journal);
        // An undo that was killed leaves a step moving, and an edit that was killed leaves one that was never made.
        if (standing === "moving" || plan === "already") this.#removeDraftsBeside(change.path);
        if (plan === "already") mark(standing === "moving" || this.#direction === "redo" ? reached : "dropped");
        else if ("obstacle" in plan) {
          if (!this.left.has(change.path)) this.left.set(change.path, plan.obstacle);
          mark("dropped");
        } else {
          mark("moving", plan.found);
          plan.take();
          mark(reached);
        }
      } catch (error) {
        // One file that is locked, or a link that Windows lets only an administrator make, must not hold up the rest.
        this.hasFailed = true;
        failed.add(change.path);
        this.left.set(change.path, messageOf(error));
      }
    }
    // Two calls that ran side by side can both have recorded one change.
    for (const path of this.left.keys()) {
      const wanted = this.#wanted.get(path);
      if (wanted && !failed.has(path) && isSame(this.#disk.stateOf(path), wanted)) this.left.delete(path);
    }
  }

  /** A line for each file that is now different. Folders come and go without a word. */
  lines(): string[] {
    const changed = [...this.#changed].flatMap(([path, { first, now }]) => {
      const name = this.shown(path);
      const isFile = ({ kind }: State): boolean => kind === "file" || kind === "link";
      if (this.left.has(path) && isFile(now)) return sentence("checkpoints.back_to_users", { name });
      if (isSame(first, now) || !(isFile(first) || isFile(now))) return [];
      return isFile(now) ? sentence("checkpoints.restored", { name }) : sentence("checkpoints.removed", { name });
    });
    const kept = [...this.#changed].flatMap(([path, { first, now }]) => {
      const isLeft =
        this.#pass !== undefined && first.kind === "folder" && now.kind === "absent" && stateOf(path).kind === "folder";
      const names = isLeft ? readdirSync(path).filter((name) => name === ".git" || !isMadeByTools(name)) : [];
      return names.length > 0
        ? sentence("checkpoints.folder_stays", { name: this.shown(path), holds: names.slice(0, 5) })
        : [];
    });
    return [...kept, ...this.#moves, ...changed.sort()];
  }

  shown(path: string): string {
    return shownPath(this.#project, path);
  }

  #removeDraftsBeside(path: string): void {
    const folder = dirname(path);
    if (this.#pass === undefined || this.#swept.has(folder) || this.#disk.isBehindLink(path)) return;
    this.#swept.add(folder);
    removeDrafts(folder);
  }

  #planPut({ found }: Step, { path, before, after }: Exclude<Change, Move>, journal: Journal): Plan {
    const disk = this.#disk;
    const isUndo = this.#direction === "undo";
    // A file tool never changes a mode, so a mode that the user has set since stays.
    const earlier =
      before.kind === "file" && after.kind === "file" && !after.mode ? { ...before, mode: undefined } : before;
    const later = after.kind === "file" && before.kind === "absent" && found ? found : after;
    const [from, to] = isUndo ? [after, earlier] : [earlier, later];
    this.#wanted.set(path, to);
    if (disk.isBehindLink(path)) return { obstacle: sentence("checkpoints.folder_is_link") };
    const now = disk.stateOf(path);
    if (to.kind === "lost") return isSame(now, from) ? { obstacle: sentence("checkpoints.no_copy") } : "already";
    if (isSame(now, to)) return "already";
    if (!isSame(now, from)) return { obstacle: sentence("checkpoints.changed_since") };
    const content = to.kind === "file" ? journal.copyOf(to.hash) : undefined;
    if (to.kind === "file" && !content) return { obstacle: sentence("checkpoints.no_copy") };
    if (now.kind === "file" && this.#pass !== undefined) {
      // What is about to be overwritten is kept first, so that the other direction can bring it back.
      const bytes = statSync(path).size <= MAX_COPY_BYTES ? readFileSync(path) : undefined;
      if (!bytes || hashOf(bytes) !== now.hash) return { obstacle: sentence("checkpoints.no_copy") };
      journal.keepCopy(bytes);
    }
    const take = (): void => {
      disk.put(path, to, () => content as Buffer);
      this.#changed.set(path, { first: this.#changed.get(path)?.first ?? now, now: to });
    };
    return { take, found: isUndo ? now : undefined };
  }

  #planMove({ path, movedFrom, fingerprint }: Move): Plan {
    const disk = this.#disk;
    const [from, to] = this.#direction === "undo" ? [path, movedFrom] : [movedFrom, path];
    this.#wanted.delete(path);
    if ([from, to].some((end) => disk.isBehindLink(end))) return { obstacle: sentence("checkpoints.folder_is_link") };
    if (disk.stateOf(from).kind === "absent" && disk.hasFingerprint(to, fingerprint)) return "already";
    if (!disk.hasFingerprint(from, fingerprint)) return { obstacle: sentence("checkpoints.changed_since") };
    const isSameName = from.toLowerCase() === to.toLowerCase() && process.platform === "win32";
    if (!isSameName && disk.stateOf(to).kind !== "absent") return { obstacle: sentence("checkpoints.name_taken") };
    const take = (): void => {
      disk.move(from, to);
      this.#moves.push(sentence("checkpoints.moved_back", { name: this.shown(from), to: this.shown(to) }));
    };
    return { take };
  }
}
