// Runs the user's hooks, with the input, exit codes and answers that Claude Code has.
import * as z from "zod";
import { childEnvironment } from "../../config/child-environment.ts";
import type { Setup } from "../../config/load.ts";
import { problemOf } from "../../config/problem.ts";
import { type HookEvent, matcherPattern } from "../../config/sections/hooks.ts";
import { sentence } from "../../messages/index.ts";
import { withVariables } from "../../platform/child-environment.ts";
import { messageOf } from "../../platform/errors.ts";
import { cutOutput } from "../../platform/output.ts";
import { runShell } from "../../platform/run-shell.ts";
import { findShell } from "../../platform/shell.ts";
import { oneLine } from "../../platform/text.ts";
import type { Mode } from "../../policy/decide.ts";
import { Stop } from "../stop.ts";

const DEFAULT_SECONDS = 60;
const BLOCKING_EXIT_CODE = 2;
const SHOWN_CHARACTERS = 10_000;
const CAUSE_CHARACTERS = 400;
const MODES: Record<Mode, string> = { ask: "default", edits: "acceptEdits", plan: "plan" };
/** After these, what a hook prints is for the model even where it is not JSON. */
const PRINTS_CONTEXT: HookEvent[] = ["SessionStart", "UserPromptSubmit"];

const answerSchema = z.object({
  continue: z.boolean().optional(),
  stopReason: z.string().optional(),
  systemMessage: z.string().optional(),
  decision: z.enum(["block", "approve"]).optional(),
  reason: z.string().optional(),
  hookSpecificOutput: z
    .object({
      permissionDecision: z.enum(["allow", "deny", "ask"]).optional(),
      permissionDecisionReason: z.string().optional(),
      updatedInput: z.record(z.string(), z.unknown()).optional(),
      additionalContext: z.string().optional(),
      decision: z.object({ behavior: z.enum(["allow", "deny"]), message: z.string().optional() }).optional(),
    })
    .optional(),
});

/** What all the hooks of one event said, together. */
export interface Verdict {
  /** Why they object. */
  blocked?: string;
  permission?: "allow" | "ask";
  updatedInput?: Record<string, unknown>;
  /** For the model. */
  context?: string;
}

export interface HooksHost {
  setup: Setup;
  session: string;
  transcript: string;
  mode(): Mode;
  warn(message: string): void;
  /** Ends the turn. */
  stop(reason: Stop): void;
}

export interface HookOptions {
  /** What a matcher is held against. A hook gets the first that fits in the field `nameField`. */
  names?: string[];
  nameField?: string;
  signal?: AbortSignal;
  /** Wraps the running of the hooks, where there are any. */
  around?<T>(work: () => Promise<T>): Promise<T>;
}

export class Hooks {
  readonly #host: HooksHost;

  constructor(host: HooksHost) {
    this.#host = host;
  }

  /** Runs the event's hooks side by side. It never rejects: a hook that fails is a warning. */
  async run(event: HookEvent, input: object, { names, nameField, signal, around }: HookOptions = {}): Promise<Verdict> {
    const matching = (this.#host.setup.config.hooks[event] ?? []).flatMap(({ matcher, hooks }) => {
      const name = names?.find((each) => matcherPattern(matcher).test(each));
      return names && name === undefined ? [] : hooks.map((hook) => ({ ...hook, name }));
    });
    const unique = matching.filter((hook) => matching.find(({ command }) => command === hook.command) === hook);
    if (unique.length === 0) return {};
    const runAll = (): Promise<Verdict[]> =>
      Promise.all(
        unique.map(({ command, timeout = DEFAULT_SECONDS, name }) =>
          this.#runOne(event, command, timeout, { ...input, ...(nameField && { [nameField]: name }) }, signal),
        ),
      );
    const verdicts = await (around ? around(runAll) : runAll()).catch((): Verdict[] => []);
    const joined = (field: "blocked" | "context"): string | undefined =>
      verdicts.flatMap((verdict) => verdict[field] || []).join("\n") || undefined;
    const permissions = verdicts.flatMap(({ permission }) => permission ?? []);
    return {
      blocked: joined("blocked"),
      context: joined("context"),
      permission: permissions.includes("ask") ? "ask" : permissions[0],
      updatedInput: verdicts.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
    };
  }

  async #runOne(
    event: HookEvent,
    command: string,
    seconds: number,
    own: object,
    signal?: AbortSignal,
  ): Promise<Verdict> {
    const { setup, session, transcript, mode, warn } = this.#host;
    const { project, config } = setup;
    const common = { session_id: session, transcript_path: transcript, cwd: project, permission_mode: MODES[mode()] };
    const failed = (cause: string): Verdict => {
      if (!signal?.aborted)
        warn(
          sentence("agent.hook_failed", {
            event,
            command: oneLine(command, 80),
            cause: oneLine(cause, CAUSE_CHARACTERS),
          }),
        );
      return {};
    };
    try {
      const {
        code,
        timedOut,
        output,
        errors = "",
      } = await runShell(findShell(config.shell.program), command, {
        cwd: project,
        env: withVariables(childEnvironment(config), { CLAUDE_PROJECT_DIR: project, DESKHAND_PROJECT_DIR: project }),
        input: JSON.stringify({ ...common, hook_event_name: event, ...own }),
        timeoutMs: seconds * 1000,
        signal,
      });
      if (timedOut) return failed(sentence("agent.hook_timed_out", { seconds }));
      if (code === BLOCKING_EXIT_CODE) return { blocked: shortened(errors) || sentence("agent.hook_gave_no_reason") };
      if (code !== 0) return failed(`${sentence("agent.hook_exited", { code })} ${errors || output}`);
      if (output.trimStart().startsWith("{"))
        return this.#read(answerSchema.parse(JSON.parse(output, (_, value) => value ?? undefined)));
      return PRINTS_CONTEXT.includes(event) ? { context: shortened(output) } : {};
    } catch (error) {
      return failed(error instanceof z.ZodError ? badAnswer(error) : messageOf(error));
    }
  }

  #read(answer: z.output<typeof answerSchema>): Verdict {
    const { hookSpecificOutput: specific = {}, systemMessage, stopReason, reason } = answer;
    if (systemMessage) this.#host.warn(shortened(systemMessage));
    if (answer.continue === false) {
      this.#host.stop(new Stop("stopped", "agent.stopped", { reason: stopReason ?? sentence("agent.hook_stopped") }));
    }
    const decision = specific.permissionDecision ?? specific.decision?.behavior ?? answer.decision;
    const why = specific.permissionDecisionReason ?? specific.decision?.message ?? reason;
    return {
      blocked:
        decision === "deny" || decision === "block"
          ? shortened(why) || sentence("agent.hook_gave_no_reason")
          : undefined,
      permission: decision === "ask" ? "ask" : decision === "allow" || decision === "approve" ? "allow" : undefined,
      updatedInput: specific.updatedInput,
      context: shortened(specific.additionalContext),
    };
  }
}

function badAnswer(error: z.ZodError): string {
  const faults = error.issues.map((issue) => ({ key: issue.path.join("."), problem: problemOf(issue) }));
  return sentence("agent.hook_bad_answer", { said: oneLine(z.prettifyError(error), CAUSE_CHARACTERS), faults });
}

const shortened = (text = ""): string => cutOutput(text.trim(), SHOWN_CHARACTERS);
