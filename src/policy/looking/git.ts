// Whether a git command only looks. Git reads the whole repository and its past, and its config can name programs.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { repositoryTop, unlessGitRefuses } from "../../platform/git.ts";
import { isInside, realPath } from "../../platform/paths.ts";
import { decide, hasHiddenFiles, type Policy, readFilter } from "../decide.ts";
import { askGit, gitHoldsHidden } from "./history.ts";
import { type Parsed, parseOptions } from "./options.ts";
import type { Reach } from "./reach.ts";
import type { Word } from "./words.ts";

const CHANGES = `-pubw -UM= -SG: --patch --stat= --shortstat --numstat --name-only --name-status --summary --unified=
  --word-diff= --diff-filter= --no-renames --ignore-all-space --check --follow`;
const COMMITS = `-0123456789is -n: --oneline --graph --all --decorate= --no-decorate --format= --pretty= --date= --since:
  --until: --after: --before: --author: --grep: --max-count: --skip: --reverse --merges --no-merges --first-parent
  --abbrev-commit --no-patch --no-color --color=`;

interface Subcommand {
  options: string;
  /** What it shows of files: nothing, the names in the working tree, or anything that git holds. */
  shows(parsed: Parsed): "nothing" | "names" | "content";
  /** Other operands would make it change something. */
  operands?: RegExp;
}

const [nothing, names, content] = [() => "nothing" as const, () => "names" as const, () => "content" as const];
const listsCommits = ({ given }: Parsed) =>
  [...given].every((value) =>
    parseOptions(
      [
        { value, isGlob: false },
        { value: "x", isGlob: false },
      ],
      COMMITS,
    ),
  )
    ? "nothing"
    : "content";

const SUBCOMMANDS: Record<string, Subcommand> = {
  status: { options: "-sb -u= --short --branch --porcelain= --untracked-files=", shows: names },
  "ls-files": { options: "-cdmz --cached --deleted --modified", shows: names },
  log: { options: `${COMMITS} ${CHANGES}`, shows: listsCommits },
  show: { options: `${COMMITS} ${CHANGES}`, shows: content },
  diff: { options: `${CHANGES} --cached --staged --no-color --color= --quiet --exit-code`, shows: content },
  blame: { options: "-sw -L: --date=", shows: content },
  grep: { options: "-EFIPcilnvw -ABCe: --line-number --ignore-case --count --cached", shows: content },
  branch: { options: "-arv --all --remotes --list --show-current --verbose", shows: nothing, operands: /^$/ },
  tag: { options: "-l --list", shows: nothing, operands: /^$/ },
  remote: { options: "-v --verbose", shows: nothing, operands: /^$/ },
  stash: { options: "", shows: nothing, operands: /^list$/ },
  "rev-parse": {
    options: "--abbrev-ref --short --show-toplevel --is-inside-work-tree",
    shows: nothing,
    operands: /^[\w/~^ -]*$/,
  },
};

/** Settings with which one of these commands runs a program, or reads a file elsewhere. */
const RISKY =
  /^(core\.(fsmonitor|worktree|alternaterefscommand)|diff\.(external|orderfile|submodule|.*\.(command|textconv))|filter\.|blame\.ignorerevsfile|mailmap\.|submodule\.recurse|status\.submodulesummary|log\.showsignature|extensions\.partialclone|remote\..*\.promisor|hook\.)/;
/** Such a format runs a program. */
const CHECKS_SIGNATURE = /%[-+ ]?G/;
/** What git's installers set for every user. */
const INSTALLED = /^(system|global)\0(filter\.lfs\.|diff\.astextplain\.)/;

export interface GitPlace {
  policy: Policy;
  reach: Reach;
  folder: string;
  /** An ordinary command runs first, and may change what git holds. */
  comesLate: boolean;
}

export async function gitOnlyLooks(args: Word[], { policy, reach, folder, comesLate }: GitPlace): Promise<boolean> {
  const [{ value: name = "" } = {}, ...rest] = args[0]?.value === "--no-pager" ? args.slice(1) : args;
  const subcommand = Object.hasOwn(SUBCOMMANDS, name) ? SUBCOMMANDS[name] : undefined;
  const parsed = subcommand && parseOptions(rest, subcommand.options);
  if (!subcommand || !parsed || rest.some(({ value }) => CHECKS_SIGNATURE.test(value))) return false;
  const operands = parsed.operands.map(({ value }) => value);
  if (subcommand.operands?.test(operands.join(" ")) === false) return false;
  const tool = { server: "git", tool: name, group: "read" } as const;
  if (decide(tool, policy).verdict === "deny") return false;
  // Given a path outside the repository, diff compares any two files. A revision is checked as a path too.
  const paths = parsed.operands.map((word) => ({
    ...word,
    value: word.value.replace(/[:~]|(?<=\w)\.{2,3}(?=\w|$)/g, "_"),
  }));
  const written = parsed.operands.filter(({ value }) => /[\\/]/.test(value) && /[:~]/.test(value));
  if (!reach.covers({ paths, others: [...parsed.values, ...written], depth: "none" }, folder)) return false;

  const shows = subcommand.shows(parsed);
  const top = repositoryTop(folder);
  if (!top) return shows !== "content" && !(await unlessGitRefuses(askGit(["rev-parse", "--git-dir"], folder)));
  if (realPath(resolve(await askGit(["rev-parse", "--show-toplevel"], folder))) !== top) return false;
  if (shows === "content" && !isInside(policy.project, top)) return false;
  const mayHide = hasHiddenFiles(policy, tool);
  if (comesLate && (mayHide || shows === "content")) return false;
  const submodules = await submodulesOf(top);
  for (const repository of [top, ...submodules]) if (await hasRiskyConfig(repository)) return false;
  if (shows === "nothing" || !mayHide) return true;
  if (submodules.length > 0) return false;

  const mayRead = readFilter(policy, tool);
  if (shows === "names") {
    const listed = await askGit(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], top);
    const changed = await askGit(["status", "--porcelain", "-z", "--no-renames", "-uno"], top);
    const all = [...listed.split("\0"), ...changed.split("\0").map((entry) => entry.slice(3))];
    return all.every((path) => path === "" || mayRead(join(top, path)));
  }
  // A hash can name a file's content directly. The walk fails unless it is a commit's.
  const hashes = operands.flatMap((operand) => operand.match(/(?<=^|\.\.|\^|-g)[0-9a-f]{4,}(?![\w-]|\.\w)/gi) ?? []);
  return !(await gitHoldsHidden(
    top,
    mayRead,
    hashes.map((hash) => `${hash}^{commit}`),
  ));
}

/** Git goes into each, with the config that it finds there. */
async function submodulesOf(top: string): Promise<string[]> {
  const entries = (await askGit(["ls-files", "-z", "--stage"], top)).split("\0");
  const folders = entries
    .filter((entry) => entry.startsWith("160000 "))
    .map((entry) => join(top, entry.slice(entry.indexOf("\t") + 1)))
    .filter((folder) => realPath(folder) === folder && existsSync(join(folder, ".git")));
  return [...folders, ...(await Promise.all(folders.map(submodulesOf))).flat()];
}

async function hasRiskyConfig(repository: string): Promise<boolean> {
  const listed = await askGit(["config", "--list", "--show-scope", "-z"], repository, { settings: [] });
  return [...listed.matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)].some(([entry, , key = "", value = ""]) => {
    if (/^(format\.pretty|pretty\.)/.test(key)) return CHECKS_SIGNATURE.test(value);
    const isSwitch = value === "false" || (key === "core.fsmonitor" && value === "true");
    // A submodule's own settings name its folder.
    const namesOwnFolder =
      key === "core.worktree" && value.startsWith("../") && !existsSync(join(repository, ".git", "HEAD"));
    return RISKY.test(key) && !isSwitch && !namesOwnFolder && !INSTALLED.test(entry);
  });
}
