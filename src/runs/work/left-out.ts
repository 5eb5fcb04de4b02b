// No commit takes the files in submodules or in the folders that the setup made, and they vanish with the worktree.
// This finds what a task changed there, and copies it to a place that lasts.
import { randomBytes } from "node:crypto";
import { copyFileSync, existsSync, lstatSync, readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { unlessMissing } from "../../platform/errors.ts";
import { unlessGitRefuses } from "../../platform/git.ts";
import { ensureFolder } from "../../platform/home.ts";
import { realPath } from "../../platform/paths.ts";
import { readStored, writeStored } from "../../platform/stored.ts";
import { type Gitlink, gitlinksOf, gitOfCheckout, namesIn } from "./git.ts";

const VERSION = 1;
const DELETED = "deleted";

/** All paths in this file are from the worktree's root, with slashes. */
export interface LeftOutPlaces {
  installed: string[];
  submodules: Gitlink[];
}

export interface LeftOutChanges {
  /** The files that the task wrote or deleted. */
  paths: string[];
  /** Those among them that are a submodule's source, and not output of the check. */
  inSubmodules: string[];
  /** The folder with the copies. There is none if the task only deleted files. */
  copies?: string;
}

/** For each file, a text that changes when the file does. */
type Stamps = Record<string, string>;

/** It is on disk, so that the next night can still tell what a task changed before a crash. */
interface WatchState extends LeftOutChanges {
  /** The task that is under way. There is none while the setup and the check are tried. */
  task?: string;
  /** The commits that the submodules were meant to be at when the watch began. They exist elsewhere too. */
  pinned: string[];
  stamps: Stamps;
}

export class LeftOutWatch {
  readonly #root: string;
  readonly #keptFolder: string;
  readonly #env: NodeJS.ProcessEnv;
  /** What the check wrote when it was first tried. A model that runs the check writes these files too. */
  readonly #checkOutput: Set<string>;

  constructor(root: string, keptFolder: string, env: NodeJS.ProcessEnv, checkOutput = new Set<string>()) {
    this.#root = root;
    this.#keptFolder = keptFolder;
    this.#env = env;
    this.#checkOutput = checkOutput;
  }

  /** The watch of another worktree of the same night, in which the check writes the same files. */
  at(root: string): LeftOutWatch {
    return new LeftOutWatch(root, this.#keptFolder, this.#env, this.#checkOutput);
  }

  /** Notes how the files are now. Later changes count as the task's. */
  async begin(places: LeftOutPlaces, task?: string): Promise<void> {
    const pinned = places.submodules.map(({ commit }) => commit);
    this.#save({ task, pinned, stamps: await this.#stamps(places, pinned), paths: [], inSubmodules: [] });
  }

  /** Copies what changed since the last look. */
  async keepChanges(places: LeftOutPlaces): Promise<void> {
    const state = this.#load();
    const stamps = await this.#stamps(places, state.pinned);
    const changed = differences(state.stamps, stamps);
    if (changed.length === 0) return;
    const folder = state.copies ?? join(this.#keptFolder, `${state.task ?? "task"}-${randomBytes(3).toString("hex")}`);
    const written = changed.filter((path) => (stamps[path] ?? DELETED) !== DELETED);
    for (const path of changed) unlessMissing(() => rmSync(join(folder, path), { recursive: true }));
    for (const path of written) copy(join(this.#root, path), join(folder, path));
    const isSource = (path: string): boolean =>
      !this.#checkOutput.has(path) && places.submodules.some((submodule) => path.startsWith(`${submodule.path}/`));
    const paths = [...new Set([...state.paths, ...changed])].sort();
    const copies = existsSync(folder) ? folder : undefined;
    this.#save({ ...state, stamps, paths, inSubmodules: paths.filter(isSource), copies });
  }

  /** Call it after the check has run, so that what the check wrote does not count as the task's. */
  async skipChanges(places: LeftOutPlaces): Promise<void> {
    const state = this.#load();
    const stamps = await this.#stamps(places, state.pinned);
    const changed = differences(state.stamps, stamps);
    if (!state.task) for (const path of changed) this.#checkOutput.add(path);
    if (changed.length > 0) this.#save({ ...state, stamps });
  }

  /** What `keepChanges` has found since `begin`, if anything. */
  changes(): LeftOutChanges | undefined {
    const { paths, inSubmodules, copies } = this.#load();
    return paths.length > 0 ? { paths, inSubmodules, copies } : undefined;
  }

  /** The copies stay. */
  end(): void {
    rmSync(this.#stateFile, { force: true });
  }

  get #stateFile(): string {
    return `${this.#root}.json`;
  }

  /** With no state to compare with, every file counts as changed, so that none is lost. */
  #load(): WatchState {
    return readStored<WatchState>(this.#stateFile, VERSION) ?? { pinned: [], stamps: {}, paths: [], inSubmodules: [] };
  }

  #save(state: WatchState): void {
    writeStored(this.#stateFile, VERSION, state);
  }

  /** The files in these places that exist nowhere else. */
  async #stamps({ installed, submodules }: LeftOutPlaces, pinned: string[]): Promise<Stamps> {
    const stamps: Stamps = Object.create(null);
    const pending = new Set([
      ...installed.map((path) => path.replace(/\/$/, "")),
      ...submodules.map(({ path }) => path),
    ]);
    for (const path of pending) {
      const full = join(this.#root, path);
      const stats = unlessMissing(() => lstatSync(full));
      if (!stats) stamps[path] = DELETED;
      else if (stats.isFile() || stats.isSymbolicLink()) stamps[path] = `${stats.size} ${stats.mtimeMs} ${stats.mode}`;
      else if (stats.isDirectory())
        for (const name of await this.#namesIn(full, pinned)) pending.add(posix.join(path, name));
    }
    return stamps;
  }

  /** What to look at in a folder: all of it, or in a repository only what its remotes lack. */
  async #namesIn(folder: string, pinned: string[]): Promise<string[]> {
    const names = readdirSync(folder);
    const unpushed = names.includes(".git") ? await unlessGitRefuses(this.#unpushed(folder, pinned)) : undefined;
    return unpushed ?? names.filter((name) => name !== ".git");
  }

  /** The files of a checkout that are edited, new, or changed by a local commit, and its own submodules. */
  async #unpushed(checkout: string, pinned: string[]): Promise<string[]> {
    const git = gitOfCheckout(checkout, this.#env);
    const onlyNames = ["-z", "--name-only", "--no-renames", "--ignore-submodules=all"];
    const localCommits = ["--ignore-missing", "HEAD", "--not", "--remotes", ...pinned];
    const names = [
      ...namesIn(await git.run("diff", ...onlyNames, "HEAD", "--")),
      ...namesIn(await git.run("ls-files", "-z", "--others", "--exclude-standard")),
      ...namesIn(
        await git.run("log", ...onlyNames, "--format=", "--no-show-signature", "--root", "-c", ...localCommits, "--"),
      ),
      ...(await gitlinksOf(git)).map(({ path }) => path),
    ];
    // Git still names the files of a folder that has become a link, and those paths may lead anywhere.
    const real = realPath(checkout);
    return names
      .map((name) => name.replace(/\/$/, ""))
      .filter((name) => realPath(dirname(join(real, name))) === dirname(join(real, name)));
  }
}

function differences(before: Stamps, after: Stamps): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].filter((path) => before[path] !== after[path]);
}

/** A link becomes a file that holds its target, as in git where links cannot be made. */
function copy(from: string, to: string): void {
  ensureFolder(dirname(to));
  if (lstatSync(from).isSymbolicLink()) writeFileSync(to, readlinkSync(from));
  else copyFileSync(from, to);
}
