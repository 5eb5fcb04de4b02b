import { isAbsolute } from "node:path";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { withSlashes } from "../../platform/paths.ts";
import { literalPattern, parseRule } from "../../policy/rules.ts";
import type { Worktree } from "./worktree.ts";

/** The flags that would grant these rules, as a user would type them. */
export function allowFlags(rules: string[]): string {
  return rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
}

export function needsPermission(rules: string[]): string {
  return sentence("work.needs_permission", { options: allowFlags(rules) });
}

/** The model may not use the board, which `work` keeps itself. It may run the check, since that is run anyway. */
export function taskSetup(setup: Setup, check: string | undefined, worktree: Worktree | undefined): Setup {
  const { allow, deny } = setup.config.permissions;
  const permissions = {
    allow: check ? [...allow, `shell__run(${literalPattern(check)})`] : allow,
    deny: [...deny, "kanban", ...(worktree ? worktreeDenies(deny, worktree) : [])],
  };
  // In a worktree, git takes a task back.
  const undo = { ...setup.config.undo, ...(worktree && { commands: false }) };
  return { ...setup, config: { ...setup.config, permissions, undo } };
}

/** What is denied in the user's checkout is denied in its copy, and so is an edit that no commit would keep. */
function worktreeDenies(deny: string[], worktree: Worktree): string[] {
  const copied = deny.map(parseRule).flatMap(({ name, pattern = "" }) => {
    const copy = isAbsolute(pattern) || pattern.startsWith("~") ? worktree.copyOf(pattern) : undefined;
    return copy === undefined ? [] : anchored(name, copy);
  });
  return [...copied, ...worktree.leftOut.map((path) => anchored("write", path))];
}

/** Without the dot, a bare name would match in every folder. */
const anchored = (name: string, path: string): string => `${name}(./${withSlashes(path)})`;
