import * as z from "zod";
import { sentence } from "../../messages/index.ts";

export const HOOK_EVENTS = [
  ...(["SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse"] as const),
  ...([
    "PostToolUseFailure",
    "Notification",
    "SubagentStart",
    "SubagentStop",
    "Stop",
    "PreCompact",
    "SessionEnd",
  ] as const),
] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** A matcher is a regular expression for the whole name. An empty one, or a star, matches all. */
export function matcherPattern(matcher = ""): RegExp {
  return new RegExp(`^(?:${matcher === "" || matcher === "*" ? ".*" : matcher})$`);
}

function isPattern(matcher: string): boolean {
  try {
    return matcherPattern(matcher) instanceof RegExp;
  } catch {
    return false;
  }
}

const hook = z.strictObject({
  type: z.literal("command").optional(),
  command: z.string().trim().min(1),
  /** In seconds. */
  timeout: z.number().positive().max(86_400).optional(),
  statusMessage: z.string().optional(),
});

const group = z.strictObject({
  matcher: z.string().refine(isPattern, sentence("config.expected_matcher")).optional(),
  hooks: z.array(hook),
});

export const hooksSection = z.strictObject(
  Object.fromEntries(HOOK_EVENTS.map((event) => [event, z.array(group).optional()])) as Record<
    HookEvent,
    z.ZodOptional<z.ZodArray<typeof group>>
  >,
);
