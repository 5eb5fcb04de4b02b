import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import prettyBytes from "pretty-bytes";
import type { Change } from "../../src/checkpoints/journal.ts";
import { ABSENT, hashOf, identity, stateOf } from "../../src/checkpoints/state.ts";
import { journalFor, withFilesLocked } from "../../src/checkpoints/turns.ts";
import { unifiedDiff } from "../../src/checkpoints/unified-diff.ts";
import { sentence } from "../../src/messages/index.ts";
import { plural } from "../../src/messages/words.ts";
import { writeUserFile } from "../../src/platform/atomic.ts";
import { Failure } from "../../src/platform/errors.ts";
import { decide } from "../../src/policy/decide.ts";
import type { CallContext } from "../kit/tool.ts";
import { existingFile, locate, type Place } from "./locate.ts";
import type { Recoded } from "./recode.ts";
import { MAX_EDIT_BYTES } from "./seen.ts";

const MAX_DIFF_CHARACTERS = 500_000;
const SIZE_LIMIT = prettyBytes(MAX_EDIT_BYTES, { binary: true });

/** What a file held when a change to it was worked out. */
export interface Content {
  bytes: Buffer;
  hash: string;
}

/** Even a failed edit tells what a file holds, so it needs leave to read before anything else. */
export async function locateForChange(path: string, context: CallContext): Promise<Place> {
  const place = locate(path, context);
  const subjects = [{ kind: "path" as const, path: place.path }];
  const { verdict } = decide({ server: "files", tool: context.tool, group: "write", subjects }, context.policy);
  if (verdict === "deny") await authorizeLook(place, "write", context);
  if (verdict === "ask" && existsSync(place.path)) await authorizeLook(place, "read", context);
  return place;
}

export function authorizeLook({ path, name }: Place, group: "read" | "write", context: CallContext): Promise<void> {
  return context.authorize({
    group,
    subjects: [{ kind: "path", path }],
    describe: () => ({ title: sentence("files.ask_read_to_change", { name }), preview: path, format: "text" }),
  });
}

export function currentContent(place: Place, context: CallContext): Content {
  const { name, path } = place;
  const { size } = existingFile(place, context);
  if (size > MAX_EDIT_BYTES) throw new Failure("files.too_large_to_change", { name, limit: SIZE_LIMIT });
  try {
    accessSync(path, constants.W_OK);
  } catch {
    throw new Failure("files.read_only", { name });
  }
  const bytes = readFileSync(path);
  return { bytes, hash: hashOf(bytes) };
}

/** Gets leave for a change, and returns the diff that it was given for. */
export async function authorizeChange(
  { path, name }: Place,
  earlier: Content | undefined,
  { bytes, before, after }: Recoded,
  context: CallContext,
): Promise<string> {
  if (bytes.length > MAX_EDIT_BYTES) throw new Failure("files.content_too_large", { limit: SIZE_LIMIT });
  const diff = unifiedDiff(name, before, after, MAX_DIFF_CHARACTERS);
  const describe = () => ({
    title: sentence(earlier ? "files.ask_edit" : "files.ask_create", { name }),
    preview: diff,
    format: "diff" as const,
  });
  await context.authorize({ subjects: [{ kind: "path", path }], describe });
  return diff;
}

/** Writes a file, unless it no longer holds what the change was worked out from. Returns what the model should know. */
export function save(
  place: Place,
  earlier: Content | undefined,
  { bytes, legacy }: Recoded,
  context: CallContext,
): Promise<string> {
  context.assertAuthorized();
  const { path, name } = place;
  return withFilesLocked(context, () => {
    const before = stateOf(path);
    if (identity(before) !== (earlier?.hash ?? "absent") || locate(path, context).path !== path) {
      throw new Failure("files.changed_meanwhile", { name });
    }
    const journal = journalFor(context);
    if (earlier) journal.keepCopy(earlier.bytes);
    journal.record([...newFolders(path), { path, before, after: { kind: "file", hash: hashOf(bytes) } }]);
    mkdirSync(dirname(path), { recursive: true });
    const { brokenLinks } = writeUserFile(path, bytes);
    const encodingNote = legacy ? ` It is not UTF-8, and was written as ${legacy} (the setting files.encoding).` : "";
    const linkNote = ` The old content stays in ${plural(brokenLinks, "other hard link")} to it.`;
    return encodingNote + (brokenLinks > 0 ? linkNote : "");
  });
}

/** The folders that a new file needs made, the outermost first. */
export function newFolders(file: string): Change[] {
  const path = dirname(file);
  return existsSync(path) || path === file
    ? []
    : [...newFolders(path), { path, before: ABSENT, after: { kind: "folder" } }];
}
