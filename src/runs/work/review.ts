// Judges the changes of a task that the model and the check both call done.
import { sentence } from "../../messages/index.ts";
import { oneLine } from "../../platform/text.ts";
import type { Verdict } from "./attempt.ts";
import type { LeftOutChanges } from "./left-out.ts";
import { allowFlags, needsPermission } from "./rights.ts";

const LIST_CHARACTERS = 280;

export interface TaskChanges {
  isEmpty: boolean;
  editedTests: string[];
  leftOut?: LeftOutChanges;
}

/** Why the task is blocked after all, if it is. */
export function objectionTo(
  { needs = [], editRefused }: Verdict,
  { isEmpty, leftOut }: TaskChanges,
): string | undefined {
  // A check that passes on unchanged files says nothing about a task whose edits were refused.
  if (editRefused && isEmpty) return needsPermission(needs);
  if (!leftOut?.inSubmodules.length) return undefined;
  return sentence("work.changed_submodule", { files: listed(leftOut.inSubmodules) });
}

/** What a reviewer should look at first. */
export function reviewFlags(
  { needs = [], joinFlags = [] }: Verdict,
  { isEmpty, editedTests, leftOut }: TaskChanges,
): string[] {
  const flags = [...joinFlags];
  if (isEmpty) flags.push(sentence("work.flag_empty"));
  if (editedTests.length > 0) flags.push(sentence("work.flag_tests", { files: listed(editedTests) }));
  if (needs.length > 0)
    flags.push(sentence("work.flag_refused", { options: oneLine(allowFlags(needs), LIST_CHARACTERS) }));
  if (leftOut) flags.push(sentence("work.flag_left_out", { files: listed(leftOut.paths), copies: leftOut.copies }));
  return flags;
}

export function reviewLines(flags: string[]): string[] {
  return flags.map((flag) => sentence("work.review", { flag }));
}

export function listed(paths: string[]): string {
  return oneLine(paths.join(", "), LIST_CHARACTERS);
}
