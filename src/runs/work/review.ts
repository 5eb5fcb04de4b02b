// Judges the changes of a task that the model and the check both call done.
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
  return `It changed a submodule, whose files no commit here can take: ${listed(leftOut.inSubmodules)}. Make that change in the submodule's own repository.`;
}

/** What a reviewer should look at first. */
export function reviewFlags(
  { needs = [], joinFlags = [] }: Verdict,
  { isEmpty, editedTests, leftOut }: TaskChanges,
): string[] {
  const flags = [...joinFlags];
  if (isEmpty) flags.push("the diff is empty");
  if (editedTests.length > 0) flags.push(`it edited tests: ${listed(editedTests)}`);
  if (needs.length > 0) flags.push(`it was refused what needs ${oneLine(allowFlags(needs), LIST_CHARACTERS)}`);
  if (leftOut) {
    const copies = leftOut.copies ? ` (copies are in ${leftOut.copies})` : "";
    flags.push(`it changed files that no commit takes: ${listed(leftOut.paths)}${copies}`);
  }
  return flags;
}

export function listed(paths: string[]): string {
  return oneLine(paths.join(", "), LIST_CHARACTERS);
}
