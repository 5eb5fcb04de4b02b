import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { absolutePath, isInside } from "../../src/platform/paths.ts";
import { offsetArgument, paged } from "../kit/paging.ts";
import { resolveGiven } from "../kit/paths.ts";
import { type CallContext, defineServer, defineTool } from "../kit/tool.ts";
import { describeDiff, describeStatus } from "./changes.ts";
import { changesNamed, checkBranchName, commit, previewCommit } from "./commit.ts";
import { describeBranches, describeCommit, describeLog, fileAt } from "./history.ts";
import { baseOf, commitOf, openRepository, pathIn, revisionOf } from "./repository.ts";

const text = z
  .string()
  .min(1)
  .max(4000)
  .refine((value) => !value.includes("\0"), "holds a NUL character");
const paths = z.array(text).max(200).optional();
const stat = z.boolean().optional().describe("Only files and line counts");

/** The repository, and the named paths as git knows them. */
async function open(context: CallContext, named: string[] = []) {
  const { project } = context;
  const repository = await openRepository(context);
  // Git tracks a link itself, so only the folders above a path are resolved.
  const files = named
    .map((path) => absolutePath(project, path))
    .map((path) => join(resolveGiven(dirname(path), [project]), basename(path)));
  const paths = files.map((file) => pathIn(repository, file));
  if (files.length > 0) await authorizeReading(context, files);
  // Where the project is one folder of a larger repository, the rest is shown only when it is named.
  const scope = paths.length > 0 || isInside(project, repository.root) ? paths : [pathIn(repository, project)];
  return { repository, paths, scope };
}

function authorizeReading(context: CallContext, files: string[]): Promise<void> {
  return context.authorize({
    group: "read",
    subjects: files.map((path) => ({ kind: "path", path })),
    describe: () => ({ title: sentence("git.ask_read"), preview: files.join("\n"), format: "text" }),
  });
}

const status = defineTool({
  name: "status",
  description: "The branch, and the staged, unstaged and untracked files.",
  group: "read",
  kind: "read",
  input: z.object({}),
  async run(_, context) {
    const { repository, scope } = await open(context);
    return describeStatus(repository, scope, context.mayRead);
  },
});

const diff = defineTool({
  name: "diff",
  description: "Uncommitted changes to tracked files, or the changes since `ref` or in a range such as main..HEAD.",
  group: "read",
  kind: "read",
  input: z.object({
    paths,
    ref: text.optional(),
    staged: z.boolean().optional().describe("true: only staged changes; false: only unstaged"),
    stat,
    offset: offsetArgument,
  }),
  async run({ paths: named, ref, staged, stat, offset }, context) {
    const { repository, scope } = await open(context, named);
    const base = ref ? [await revisionOf(repository, ref)] : staged === undefined ? [await baseOf(repository)] : [];
    const sides = staged ? ["--cached", ...base] : base;
    return paged(await describeDiff(repository, { sides, paths: scope, stat }, context.mayRead), offset);
  },
});

const log = defineTool({
  name: "log",
  description: "Commits, newest first, one a line. `ref` may be a range; `grep` is text in the message.",
  group: "read",
  kind: "read",
  input: z.object({ ref: text.optional(), paths, grep: text.optional(), limit: z.int().min(1).max(200).default(20) }),
  async run(query, context) {
    const { repository, paths } = await open(context, query.paths);
    return describeLog(repository, { ...query, paths });
  },
});

const show = defineTool({
  name: "show",
  description: "A commit's message and changes. With `file`, that file's content at the commit.",
  group: "read",
  kind: "read",
  input: z.object({ ref: text.default("HEAD"), paths, file: text.optional(), stat, offset: offsetArgument }),
  async run({ ref, paths: named, file, stat, offset }, context) {
    const { repository, scope } = await open(context, file ? [file] : named);
    const shown = file
      ? fileAt(repository, ref, scope[0] ?? file)
      : describeCommit(repository, { ref, paths: scope, stat }, context.mayRead);
    return paged(await shown, offset);
  },
});

// Both of these run the repository's hooks, so they count as running a program.
const commitTool = defineTool({
  name: "commit",
  description: "Commits exactly these files as they are now, new and deleted ones too. No staging is needed.",
  group: "execute",
  kind: "execute",
  authorizes: true,
  input: z.object({ message: z.string().trim().min(1).max(20_000), files: z.array(text).min(1).max(200) }),
  async run({ message, files }, context) {
    const { repository, paths } = await open(context, files);
    const changes = await changesNamed(repository, paths, context.mayRead);
    const preview = `${message}\n\n${await previewCommit(repository, paths, changes, context.mayRead)}`;
    const title = sentence("git.ask_commit", { count: changes.length });
    await context.authorize({ describe: () => ({ title, preview, format: "diff" }) });
    return commit(repository, message, changes);
  },
});

const branch = defineTool({
  name: "branch",
  description: "Lists the branches. With `name`, switches to that branch; with `create`, makes it first.",
  group: "execute",
  kind: "execute",
  authorizes: true,
  input: z.object({ name: text.optional(), create: z.boolean().optional(), from: text.optional() }),
  async run({ name, create, from }, context) {
    if (!name && (create || from)) throw new Failure("git.branch_needs_name");
    if (from && !create) throw new Failure("git.from_needs_create");
    const { repository } = await open(context);
    if (!name) {
      await authorizeReading(context, [context.project]);
      context.markAuthorized(); // Listing only reads.
      return describeBranches(repository);
    }
    await checkBranchName(repository, name);
    const start = from ? [await commitOf(repository, from)] : [];
    // Git would silently replace an ignored file, such as .env, with the one that the other branch tracks.
    const args = ["switch", "--no-overwrite-ignore", ...(create ? [`--create=${name}`, ...start] : ["--", name])];
    const title = sentence("git.ask_switch", { name, isNew: create });
    await context.authorize({
      subjects: [{ kind: "name", name }],
      describe: () => ({ title, preview: `git ${args.join(" ")}`, format: "command" }),
    });
    await repository.change(args);
    return `Now on ${name}.`;
  },
});

export default defineServer({
  summary: "status, diff, log, show, commit, branch",
  tools: [status, diff, log, show, commitTool, branch],
});
