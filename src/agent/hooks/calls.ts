// The hooks around a tool call. One that was written for Claude Code works unchanged: its matcher may use that
// agent's name for a tool, and its input has that agent's fields beside ours.
import type { HookEvent } from "../../config/sections/hooks.ts";
import { isBuiltIn } from "../../config/servers.ts";
import { sentence } from "../../messages/index.ts";
import type { ToolCall, ToolMessage } from "../../model/types.ts";
import { absolutePath } from "../../platform/paths.ts";
import type { Answer } from "../../policy/question.ts";
import type { CallRunner } from "../calls.ts";
import { type ToolboxHost, toolbox } from "../tools/toolbox.ts";
import type { HookOptions, Hooks, Verdict } from "./hooks.ts";

const CLAUDE_NAMES: Record<string, string[]> = {
  shell__run: ["Bash"],
  shell__input: ["Bash"],
  files__read: ["Read"],
  files__write: ["Write"],
  files__edit: ["Edit", "MultiEdit"],
  files__list: ["Glob", "LS"],
  files__search: ["Grep"],
  browser__fetch: ["WebFetch"],
  delegate: ["Task", "Agent"],
};

export function hookedTools(host: ToolboxHost, hooks: Hooks): CallRunner {
  const plain = toolbox(host);
  return {
    ...plain,
    async run(given, signal): Promise<ToolMessage> {
      if (given.fault || signal.aborted) return plain.run(given, signal);
      let call = given;
      const fire = (event: HookEvent, more: object = {}, around?: HookOptions["around"]): Promise<Verdict> => {
        const input = { tool_input: inputOf(call, host.setup.project), tool_use_id: call.id, ...more };
        return hooks.run(event, input, { names: namesOf(call.name), nameField: "tool_name", signal, around });
      };
      const before = await fire("PreToolUse");
      if (before.updatedInput)
        call = { ...call, arguments: argumentsOf(before.updatedInput, call, host.setup.project) };
      const fault = before.blocked
        ? sentence("agent.hook_blocked", { reason: before.blocked })
        : await refusal(before, call, host, signal);
      if (fault) return plain.run({ ...call, fault }, signal);

      const granted = (): string[] => [...host.granted(), ...(before.permission ? [call.name] : [])];
      using _ = host.approvals.answerFirst(host.idOf(call), async (): Promise<Answer | undefined> => {
        const { blocked, permission } = await fire("PermissionRequest");
        return blocked
          ? { action: "decline", reason: blocked }
          : permission === "allow"
            ? { action: "accept" }
            : undefined;
      });
      const result = await toolbox({ ...host, granted }).run(call, signal);
      // A formatter's changes belong to the turn, or undo would take them for the user's.
      const around: HookOptions["around"] = plain.onlyReads(call) ? undefined : (work) => host.watch(work, signal);
      const response = { success: !result.isError, output: result.text, stdout: result.text, stderr: "" };
      const after = result.isError
        ? await fire("PostToolUseFailure", { error: result.text }, around)
        : await fire("PostToolUse", { tool_response: response }, around);
      if (after.blocked) host.emit({ type: "warning", message: sentence("agent.hook_says", { text: after.blocked }) });
      const said = [before.context, after.blocked, after.context].flatMap((text) =>
        text ? `[${sentence("agent.hook_says", { text })}]` : [],
      );
      return { ...result, text: [result.text, ...said].join("\n") };
    },
  };
}

/** Where a hook wants the user asked: why the call does not run, unless they agree. */
async function refusal(
  { permission }: Verdict,
  call: ToolCall,
  host: ToolboxHost,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (permission !== "ask") return undefined;
  const title = sentence("agent.hook_wants_approval", { name: call.name });
  const preview = JSON.stringify(call.arguments, null, 2);
  const answer = await host.approvals.ask(
    "hook",
    { kind: "approval", title, preview, format: "text", rules: [], call: host.idOf(call) },
    signal,
  );
  if (answer.action === "accept") return undefined;
  if (answer.action === "decline") return sentence("policy.user_refused", { reason: answer.reason });
  return sentence("policy.needs_approval", { request: title, rules: [], allowed: "" });
}

function namesOf(tool: string): string[] {
  const [server = "", name] = tool.split("__");
  return [tool, ...(CLAUDE_NAMES[tool] ?? (name && !isBuiltIn(server) ? [`mcp__${tool}`] : []))];
}

function inputOf({ name, arguments: given }: ToolCall, project: string): Record<string, unknown> {
  if (name === "shell__input") return { ...given, command: given.text };
  if (name === "delegate") return { ...given, prompt: given.task };
  const hasPath = name.startsWith("files__") && typeof given.path === "string";
  return hasPath ? { ...given, file_path: absolutePath(project, given.path as string) } : given;
}

/** The reverse of `inputOf`. Where a hook has changed Claude Code's field, that one counts. */
function argumentsOf(updated: Record<string, unknown>, call: ToolCall, project: string): Record<string, unknown> {
  const sent = inputOf(call, project);
  const own = { ...call.arguments, ...updated };
  for (const [theirs, ours] of Object.entries({ file_path: "path", command: "text", prompt: "task" })) {
    if (theirs in call.arguments || !(theirs in sent)) continue;
    if (theirs in updated && updated[theirs] !== sent[theirs]) own[ours] = updated[theirs];
    delete own[theirs];
  }
  return own;
}
