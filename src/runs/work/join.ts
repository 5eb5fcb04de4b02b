// Joins a finished task with what other workers have put on the branch since it began. No other task joins meanwhile,
// so what the model resolves here cannot be overtaken by a new conflict.
import { sentence } from "../../messages/index.ts";
import { cutMiddle } from "../../platform/output.ts";
import type { Ending, WorkContext } from "./attempt.ts";
import { type Git, namesIn } from "./git.ts";
import { listed } from "./review.ts";
import type { Worktree } from "./worktree.ts";

const SHOWN_CHARACTERS = 6000;
/** Whatever the user's config says, the merge only changes files. */
const MERGE = ["merge", "--no-commit", "--no-ff", "--no-squash", "--no-verify-signatures", "--no-autostash"];

interface Joining {
  context: WorkContext;
  worktree: Worktree;
  /** The commit that the task began from, and the branch's newest. */
  base: string;
  tip: string;
  ask(prompt: string): Promise<Ending>;
  check(): Promise<Ending>;
}

/** If the result is done, the worktree holds the task's changes on top of `tip`. Otherwise it is as it was. */
export async function joinTask(ending: Ending, joining: Joining): Promise<Ending> {
  const { worktree, base } = joining;
  const own = await worktree.commit(base, await worktree.snapshot(), "The task before it was joined");
  let joined: Ending | undefined;
  try {
    joined = await mergeAndCheck(own, joining);
    return joined.done ? { ...joined, text: ending.text } : joined;
  } finally {
    if (!joined?.done) await worktree.moveTo(own);
  }
}

async function mergeAndCheck(own: string, joining: Joining): Promise<Ending> {
  const { context, worktree, base, tip, ask, check } = joining;
  const { git } = worktree;
  context.say(sentence("work.joining"));
  await worktree.moveTo(own);
  const { conflicts, shown } = await merge(git, tip);
  await worktree.snapshot();
  const titles = await git.run(
    "--literal-pathspecs",
    "log",
    "--no-show-signature",
    '--format="%s"',
    `${base}..${tip}`,
    "--",
    ...conflicts,
  );
  const others = listed(titles.split("\n"));

  let problem = sentence("work.conflicts", { others, files: listed(conflicts) });
  let request = `Keep what both sides meant, and remove the conflict markers. Read each file before you edit it.\n\n${shown}`;
  if (conflicts.length === 0) {
    const checked = await check();
    if (checked.done) return checked;
    problem = sentence("work.fails_together", { others });
    request = `Mend the cause without undoing their work.\n\n${checked.checkOutput}`;
  }
  context.show("resolving");
  context.say(sentence("work.back_to_model", { problem }));
  const blocked = (why: string, checkOutput?: string) => ({
    done: false,
    text: sentence("work.not_joined", { problem, why }),
    checkOutput,
  });
  const answered = await ask(
    `Other tasks were finished meanwhile, and their changes are now in your files. Your work ${problem}. ${request}`,
  );
  if (!answered.done) return blocked(sentence("work.not_resolved", { reason: answered.text }));
  const fault = await faultOfResolution(git, conflicts, { own, tip, tree: await worktree.snapshot() });
  if (fault) return blocked(fault);
  const checked = await check();
  if (!checked.done) return blocked(sentence("work.second_try_failed"), checked.checkOutput);
  return { ...checked, joinFlags: [sentence("work.flag_changed_again", { problem })] };
}

/** Leaves the merged files, with conflict markers where there are any, as uncommitted changes to `tip`. */
async function merge(git: Git, tip: string): Promise<{ conflicts: string[]; shown: string }> {
  const unmerged = async () => namesIn(await git.run("diff-files", "-z", "--name-only", "--diff-filter=U"));
  await git.run("-c", "rerere.enabled=false", ...MERGE, tip).catch(async (error) => {
    if ((await unmerged()).length === 0) throw error;
  });
  const conflicts = [...new Set(await unmerged())];
  const shown = conflicts.length > 0 ? await git.run("diff", "--no-ext-diff", "--no-textconv", "--diff-filter=U") : "";
  await git.run("merge", "--quit");
  await git.run("update-ref", "--no-deref", "HEAD", tip);
  return { conflicts, shown: cutMiddle(shown, SHOWN_CHARACTERS) };
}

/** A check cannot be counted on to notice that a marker was left, or that one side's change was thrown away. */
async function faultOfResolution(
  git: Git,
  conflicts: string[],
  { own, tip, tree }: { own: string; tip: string; tree: string },
): Promise<string | undefined> {
  if (conflicts.length === 0) return undefined;
  const differing = async (from: string, ...options: string[]) => {
    const names = ["diff-tree", "-r", "-z", "--name-only", ...options, from, tree, "--", ...conflicts];
    return namesIn(await git.run("--literal-pathspecs", ...names));
  };
  const marked = await differing(tip, "-G^(<{7,}|>{7,}) ");
  if (marked.length > 0) return sentence("work.markers_left", { files: listed(marked) });
  for (const [side, lost] of [
    [own, "other"],
    [tip, "own"],
  ] as const) {
    const changed = await differing(side);
    const oneSided = conflicts.filter((path) => !changed.includes(path));
    if (oneSided.length > 0) return sentence("work.side_dropped", { side: lost, files: listed(oneSided) });
  }
  return undefined;
}
