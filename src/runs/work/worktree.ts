import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { childEnvironment } from "../../config/child-environment.ts";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import { ensureFolder } from "../../platform/home.ts";
import { isInside, realPath } from "../../platform/paths.ts";
import { namedPath } from "../../policy/rules.ts";
import { type Git, gitIn, gitlinksOf, gitOfCheckout, namesIn } from "./git.ts";
import { type LeftOutChanges, type LeftOutPlaces, LeftOutWatch } from "./left-out.ts";
import { Turns } from "./turns.ts";

const TEST_FILE =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__)\/|[._-](tests?|spec)\.\w+$|(^|\/)(test[._-][^/]*|conftest\.py)$|[a-z]Tests?\.\w+$/;
const NO_IDENTITY = ["user.name=Deskhand", "user.email=deskhand@localhost"];

export function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

interface WorktreeParts {
  root: string;
  userRoot: string;
  /** The path from the root to the folder in which `work` was started. */
  prefix: string;
  user: Git;
  gitAt(root: string): Git;
  watch: LeftOutWatch;
  /** The worktree that has the branch checked out, if this one is a parallel worker's. */
  holder?: Worktree;
}

/**
 * A checkout that `work` has to itself, in the home folder. It never changes the files of the user's checkout.
 * A lone worker's is on the night's branch. Those of parallel workers are on no branch, and `land` their commits on it.
 */
export class Worktree {
  readonly #parts: WorktreeParts;
  /** Git reads the records of all worktrees when it adds or removes one, and fails on one that is half written. */
  readonly #registry: Turns;
  readonly #root: string;
  readonly #userRoot: string;
  readonly #user: Git;
  readonly #git: Git;
  readonly #prefix: string;
  readonly #watch: LeftOutWatch;
  /** Where the setup left files that git does not ignore. */
  #installed: string[] = [];
  #submodules: string[] = [];
  branch = "";

  private constructor(parts: WorktreeParts) {
    const { root, userRoot, prefix, user, gitAt, watch, holder } = parts;
    this.#parts = parts;
    this.#registry = holder ? holder.#registry : new Turns();
    this.#root = root;
    this.#userRoot = userRoot;
    this.#prefix = prefix;
    this.#user = user;
    this.#git = gitAt(root);
    this.#watch = watch;
  }

  /** Creates nothing on disk, where a night that was killed may have left the worktree. Call `create` or `reopen` next. */
  static async of({ home, project, config }: Setup, stateFolder: string): Promise<Worktree> {
    // Git may run a filter that the repository names, and what that prints can reach a model.
    const env = childEnvironment(config);
    const user = gitIn(project, env);
    const prefix = await user.run("rev-parse", "--show-prefix");
    const identity = (await user.ask("var", "GIT_COMMITTER_IDENT")) ? [] : NO_IDENTITY;
    const root = join(ensureFolder(join(home, "work")), basename(stateFolder));
    const userRoot = realPath(await user.run("rev-parse", "--show-toplevel"));
    const watch = new LeftOutWatch(root, join(stateFolder, "kept"), env);
    return new Worktree({ root, userRoot, prefix, user, gitAt: (at) => gitOfCheckout(at, env, identity), watch });
  }

  /** The worktree of one of several workers. It is not on disk before `create`, `recreate` or `reopen`. */
  ofWorker(number: number): Worktree {
    const root = `${this.#root}.${number}`;
    return new Worktree({ ...this.#parts, root, watch: this.#watch.at(root), holder: this });
  }

  get exists(): boolean {
    return existsSync(this.#root);
  }

  get installed(): string[] {
    return this.#installed;
  }

  /** The worktree's copy of the folder in which `work` was started. */
  get folder(): string {
    return resolve(this.#root, this.#prefix);
  }

  /** The paths, from `folder`, whose content no commit takes. */
  get leftOut(): string[] {
    return [...this.#installed, ...this.#submodules].map((path) => relative(this.folder, join(this.#root, path)));
  }

  /** The worktree's copy of a path in the user's checkout, relative to `folder`. */
  copyOf(path: string): string | undefined {
    const real = namedPath(this.#userRoot, path);
    return isInside(this.#userRoot, real) ? relative(join(this.#userRoot, this.#prefix), real) : undefined;
  }

  /** Takes over the worktree that a killed night left behind. False if there is none. */
  async reopen(branch: string, installed: string[]): Promise<boolean> {
    const lock = existsSync(this.#root) && (await this.#git.ask("rev-parse", "--git-path", "index.lock"));
    if (!lock) return false;
    rmSync(resolve(this.#root, lock), { force: true });
    this.branch = branch;
    this.#installed = installed;
    return true;
  }

  /** Starts from the commits of earlier nights, which later tasks may need, and merges the user's newer ones. */
  async create(warn: (message: string) => void): Promise<void> {
    if (this.#parts.holder) return this.#parts.holder.create(warn).then(() => this.recreate());
    const head = await this.#user.ask("rev-parse", "--verify", "HEAD");
    if (!head) throw new Failure("jobs.work_no_commit");
    const from = (await this.#user.run("branch", "--show-current")) || head.slice(0, 8);
    this.branch = `deskhand/work/${from.replaceAll("/", "-")}`;
    await this.remove();
    const exists = await this.#user.ask("rev-parse", "--verify", this.#ref);
    await this.#user.run(
      "worktree",
      "add",
      ...(exists ? [this.#root, this.branch] : ["-b", this.branch, this.#root, head]),
    );
    if (exists && (await this.#git.ask("merge", "--ff", "-m", `Merge ${from}`, head)) === undefined) {
      await this.#git.run("reset", "--hard");
      warn(sentence("work.branch_conflicts", { branch: this.branch, from }));
    }
    mkdirSync(this.folder, { recursive: true });
  }

  /** Checks the branch out afresh, without what the setup or any task left there. */
  async recreate(): Promise<void> {
    await this.remove();
    const { holder } = this.#parts;
    if (holder) this.branch = holder.branch;
    const place = holder ? ["--detach", this.#root, this.#ref] : [this.#root, this.branch];
    using _turn = await this.#registry.take();
    await this.#user.run("worktree", "add", ...place);
    mkdirSync(this.folder, { recursive: true });
  }

  /** Call it after the setup. The files that it made are from then on neither committed nor cleaned away. */
  async noteInstalled(): Promise<void> {
    await this.#git.run("reset", "--hard");
    this.#installed = await this.#untracked("--no-empty-directory");
    this.#submodules = await this.#links();
  }

  /** Call it after the setup has run again during a task, whose files are in the last snapshot. */
  async noteReinstalled(): Promise<void> {
    this.#installed = [...new Set([...this.#installed, ...(await this.#untracked("--no-empty-directory"))])];
    await this.restore();
  }

  /** Starts to watch the places that no commit takes, for a task or for the first try of the check. */
  async watchLeftOut(task?: string): Promise<void> {
    await this.#watch.begin(await this.#leftOutPlaces(), task);
  }

  /** What the task had changed in those places at the last snapshot. */
  leftOutChanges(): LeftOutChanges | undefined {
    return this.#watch.changes();
  }

  head(): Promise<string> {
    return this.#git.run("rev-parse", "HEAD");
  }

  tip(): Promise<string> {
    return this.#git.run("rev-parse", this.#ref);
  }

  /** The files as they are now, as a tree. Changed files that the tree cannot hold are copied out of the worktree. */
  async snapshot(): Promise<string> {
    const excluded = (await this.#installedUnignored()).map((path) => `:(exclude,literal)${path}`);
    try {
      await this.#git.run("add", "--all", "--", ".", ...excluded);
      await this.#refuseNested();
      await this.#watch.keepChanges(await this.#leftOutPlaces());
    } catch (error) {
      throw new Failure("jobs.work_files_stranded", { cause: error as Error, folder: this.#root });
    }
    return this.#git.run("write-tree");
  }

  /** Takes back what was written since the snapshot, such as a check's reports. */
  async restore(): Promise<void> {
    await this.#git.run("checkout-index", "--all", "--force");
    await this.#clean();
    await this.#watch.skipChanges(await this.#leftOutPlaces());
  }

  async changes(base: string, tree: string): Promise<{ isEmpty: boolean; editedTests: string[] }> {
    const names = async (...options: string[]): Promise<string[]> =>
      namesIn(await this.#git.run("diff-tree", "-r", "-z", "--name-only", ...options, base, tree));
    const edited = (await names("--diff-filter=MDT")).filter((path) => TEST_FILE.test(path));
    const scripts = (await names('-G"(pre|post)?test[^"]*" *:', "--diff-filter=M")).filter(
      (path) => basename(path) === "package.json",
    );
    return { isEmpty: (await names()).length === 0, editedTests: [...edited, ...scripts] };
  }

  /** A commit that no branch has yet. Whatever the model committed itself is folded into it. */
  commit(base: string, tree: string, message: string): Promise<string> {
    return this.#git.run("commit-tree", tree, "-p", base, "-m", message.replaceAll("\0", ""));
  }

  /** Puts what was changed since `base` on a new branch, and gives its name. */
  async setAside(base: string, name: string, message: string): Promise<string | undefined> {
    const tree = await this.snapshot();
    if (tree === (await this.#git.run("rev-parse", `${base}^{tree}`))) return undefined;
    let branch = name;
    for (let n = 2; await this.#git.ask("rev-parse", "--verify", `refs/heads/${branch}`); n++) branch = `${name}-${n}`;
    await this.#git.run("branch", branch, await this.commit(base, tree, message));
    return branch;
  }

  /** What a commit changed, as a unified diff. */
  diffOf(commit: string): Promise<string> {
    return this.#git.run("diff-tree", "-p", "-M", "--no-commit-id", commit);
  }

  /** Makes a commit the branch's newest. False if the branch is no longer at the commit's parent. */
  async land(commit: string): Promise<boolean> {
    const hasLanded =
      !this.#parts.holder ||
      (await this.#git.ask("update-ref", this.#ref, commit, `${commit}^`)) !== undefined ||
      (await this.#git.ask("merge-base", "--is-ancestor", commit, this.#ref)) !== undefined;
    if (hasLanded) await this.moveTo(commit);
    return hasLanded;
  }

  /** Git, for joining a parallel worker's changes with those of the others. */
  get git(): Git {
    return this.#git;
  }

  /** Sets the files, and a lone worker's branch, to a commit, whichever branch the model switched to. */
  async moveTo(commit: string): Promise<void> {
    if (this.#parts.holder) await this.#git.run("update-ref", "--no-deref", "HEAD", commit);
    else await this.#git.run("symbolic-ref", "HEAD", this.#ref);
    await this.#git.run("reset", "--hard", commit);
    await this.#clean();
  }

  /** The branch stays, and is free to be checked out. */
  async remove(): Promise<void> {
    // Not left to git, which on Windows has followed a junction such as a linked node_modules.
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 10 });
    this.#watch.end();
    using _turn = await this.#registry.take();
    await this.#user.ask("worktree", "remove", "--force", "--force", this.#root);
  }

  get #ref(): string {
    return `refs/heads/${this.branch}`;
  }

  async #leftOutPlaces(): Promise<LeftOutPlaces> {
    return { installed: this.#installed, submodules: await gitlinksOf(this.#git) };
  }

  async #links(): Promise<string[]> {
    return (await gitlinksOf(this.#git)).map(({ path }) => path);
  }

  /** Git would commit only a link to a repository that a task made. Unlike a submodule's, its files exist nowhere else. */
  async #refuseNested(): Promise<void> {
    const filled = (await this.#links()).filter((path) => existsSync(join(this.#root, path, ".git")));
    if (filled.length === 0) return;
    const listed = await this.#git.ask("config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$");
    const nested = filled.filter((path) => !listed?.includes(`\n${path}\0`));
    if (nested.length === 0) return;
    // If the link stayed in the index, git would ignore the files even after the user removed the nested .git.
    await this.#git.run("update-index", "--force-remove", "--", ...nested);
    throw new Failure("jobs.work_nested_repository", { paths: nested });
  }

  /** The installed paths that no task has added to .gitignore. `git add` fails on an ignored path, even as an exclusion. */
  async #installedUnignored(): Promise<string[]> {
    if (this.#installed.length === 0) return [];
    const ignored = await this.#untracked("--ignored");
    const covers = (entry: string, path: string) => (entry.endsWith("/") ? path.startsWith(entry) : path === entry);
    return this.#installed.filter((path) => !ignored.some((entry) => covers(entry, path)));
  }

  async #untracked(option: string): Promise<string[]> {
    const listed = await this.#git.run("ls-files", "-z", "--others", "--exclude-standard", "--directory", option);
    return namesIn(listed);
  }

  async #clean(): Promise<void> {
    const spared = this.#installed.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, "\\$&")}`);
    await this.#git.run("clean", "-ffd", ...spared);
    mkdirSync(this.folder, { recursive: true });
  }
}
