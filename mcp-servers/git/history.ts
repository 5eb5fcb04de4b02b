import { Failure } from "../../src/platform/errors.ts";
import { decodeText } from "../../src/platform/text.ts";
import { describeDiff, listed, type MayRead } from "./changes.ts";
import { commitOf, emptyTree, headOf, literal, type Repository, revisionOf } from "./repository.ts";

const LOG = ["log", "--no-color", "--no-notes", "--encoding=UTF-8", "--date=short"];

export interface LogQuery {
  ref?: string;
  paths: string[];
  grep?: string;
  limit: number;
}

export async function describeLog(repository: Repository, { ref, paths, grep, limit }: LogQuery): Promise<string> {
  const revision = ref ? await revisionOf(repository, ref) : await headOf(repository);
  if (!revision) return "No commits yet.";
  const filter = grep ? ["--fixed-strings", "--regexp-ignore-case", `--grep=${grep}`] : [];
  const options = ["--format=%h %ad %an:%d %s", `--max-count=${limit + 1}`, ...filter];
  const output = await repository.read([...LOG, ...options, revision, "--", ...paths.map(literal)]);
  const lines = decodeText(output).split("\n").slice(0, -1);
  if (lines.length > limit) lines[limit] = "… older commits follow: raise `limit`";
  return lines.join("\n") || "No commits match.";
}

export async function describeCommit(
  repository: Repository,
  { ref, paths, stat }: { ref: string; paths: string[]; stat?: boolean },
  mayRead: MayRead,
): Promise<string> {
  const commit = await commitOf(repository, ref);
  const output = await repository.read([...LOG, "-1", "--format=%P%n%h %ad %an <%ae>%d%n%B", commit, "--"]);
  const [parents = "", ...header] = decodeText(output).trimEnd().split("\n");
  const sides = [parents.split(" ")[0] || (await emptyTree(repository)), commit];
  return `${header.join("\n")}\n\n${await describeDiff(repository, { sides, paths, stat }, mayRead)}`;
}

export async function fileAt(repository: Repository, ref: string, path: string): Promise<string> {
  const text = repository.decode(
    await repository.read(["cat-file", "blob", `${await commitOf(repository, ref)}:${path}`]),
  );
  if (text.includes("\0")) throw new Failure("git.binary_file", { path });
  return text.replaceAll("\r\n", "\n");
}

export async function describeBranches(repository: Repository): Promise<string> {
  const format = "--format=%(HEAD) %(refname:short) %(objectname:short) %(upstream:track) %(contents:subject)";
  const output = await repository.read(["for-each-ref", format, "--sort=-committerdate", "refs/heads", "refs/remotes"]);
  const lines = decodeText(output).split("\n").slice(0, -1);
  return listed(lines.map((line) => line.replace(/(?<=\S) {2}/, " "))).join("\n") || "No commits yet.";
}
