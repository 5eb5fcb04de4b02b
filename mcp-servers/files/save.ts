import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import prettyBytes from "pretty-bytes";
import { unifiedDiff } from "../../src/checkpoints/diff.ts";
import { type Change, journalFor } from "../../src/checkpoints/journal.ts";
import { ABSENT, hashOf, identity, stateOf } from "../../src/checkpoints/state.ts";
import { Failure } from "../../src/platform/errors.ts";
import { writeAtomic } from "../../src/platform/stored.ts";
import { decodeText, plural } from "../../src/platform/text.ts";
import { decide } from "../../src/policy/decide.ts";
import type { CallContext, ToolOutput } from "../kit/tool.ts";
import { checkNewName, existingFile, locate, type Place } from "./locate.ts";
import { editBytes, rewriteBytes } from "./recode.ts";
import { checkUnchanged, MAX_EDIT_BYTES, remember } from "./seen.ts";

export async function writeFile(
  { path, content }: { path: string; content: string },
  context: CallContext,
): Promise<ToolOutput> {
  const place = await writable(path, context);
  const earlier = existsSync(place.path) ? currentBytes(place, context) : undefined;
  if (!earlier) checkNewName(place);
  const diff = await save(place, earlier, earlier ? rewriteBytes(earlier, content) : Buffer.from(content), context);
  const lines = plural(content.split("\n").length - (content === "" || content.endsWith("\n") ? 1 : 0), "line");
  return { text: `${earlier ? "Replaced" : "Created"} ${place.name}, ${lines}.`, details: { diff } };
}

export interface Edit {
  path: string;
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

export async function editFile(edit: Edit, context: CallContext): Promise<ToolOutput> {
  const place = await writable(edit.path, context);
  const earlier = currentBytes(place, context);
  const { bytes, lines } = editBytes(earlier, edit.old_string, edit.new_string, edit.replace_all ?? false);
  const diff = await save(place, earlier, bytes, context);
  const where = lines.length === 1 ? `at line ${lines[0]}` : `in ${lines.length} places`;
  return { text: `Edited ${place.name} ${where}.`, details: { diff } };
}

/** Even a failed edit tells what a file holds, so it needs leave to read before anything else. */
async function writable(path: string, context: CallContext): Promise<Place> {
  const place = locate(path, context);
  const subjects = [{ kind: "path" as const, path: place.path }];
  const describe = () => ({
    title: `Read ${place.name}, in order to change it`,
    preview: place.path,
    format: "text" as const,
  });
  const { verdict } = decide({ server: "files", tool: context.tool, group: "write", subjects }, context.policy);
  if (verdict === "deny") await context.authorize({ subjects, describe });
  if (verdict === "ask" && existsSync(place.path)) await context.authorize({ subjects, describe, group: "read" });
  return place;
}

function currentBytes(place: Place, context: CallContext): Buffer {
  const { size } = existingFile(place, context);
  if (size > MAX_EDIT_BYTES)
    throw new Failure(
      `${place.name} is over the limit of ${prettyBytes(MAX_EDIT_BYTES, { binary: true })} for a change. Use a script.`,
    );
  try {
    accessSync(place.path, constants.W_OK);
  } catch {
    throw new Failure(`${place.name} is read-only.`);
  }
  const bytes = readFileSync(place.path);
  checkUnchanged(place, bytes);
  return bytes;
}

async function save(place: Place, earlier: Buffer | undefined, bytes: Buffer, context: CallContext): Promise<string> {
  const { path, name } = place;
  if (bytes.length > MAX_EDIT_BYTES)
    throw new Failure(`The new content is over the limit of ${prettyBytes(MAX_EDIT_BYTES, { binary: true })}.`);
  const diff = unifiedDiff(name, earlier ? decodeText(earlier) : "", decodeText(bytes));
  const describe = () => ({ title: `${earlier ? "Edit" : "Create"} ${name}`, preview: diff, format: "diff" as const });
  await context.authorize({ subjects: [{ kind: "path", path }], describe });
  const before = stateOf(path);
  if (identity(before) !== (earlier ? hashOf(earlier) : "absent") || locate(path, context).path !== path) {
    throw new Failure(`${name} changed while the user was asked. Read it again.`);
  }
  const journal = journalFor(context);
  if (earlier) journal.keepCopy(earlier);
  journal.record([...newFolders(path), { path, before, after: { kind: "file", hash: hashOf(bytes) } }]);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, bytes);
  remember(path, bytes);
  return diff;
}

/** The folders that a new file needs made, the outermost first. */
export function newFolders(file: string): Change[] {
  const path = dirname(file);
  return existsSync(path) || path === file
    ? []
    : [...newFolders(path), { path, before: ABSENT, after: { kind: "folder" } }];
}
