// The hooks of a session as a whole.
import { sentence } from "../../messages/index.ts";
import type { Question } from "../../policy/question.ts";
import type { Stop } from "../stop.ts";
import type { ToolboxHost } from "../tools/toolbox.ts";
import { Hooks } from "./hooks.ts";

export class SessionHooks extends Hooks {
  /** What the hooks said at the start, which waits for the first prompt. */
  #startContext: string | undefined;

  static async start(
    { setup, conversation, approvals, emit }: ToolboxHost,
    isResumed: boolean,
    stop: (reason: Stop) => void,
  ): Promise<SessionHooks> {
    const warn = (message: string): void => emit({ type: "warning", message });
    const hooks = new SessionHooks({
      setup,
      session: conversation.id,
      transcript: conversation.logPath,
      mode: () => approvals.mode,
      warn,
      stop,
    });
    const source = isResumed ? "resume" : "startup";
    const { context, blocked } = await hooks.run("SessionStart", { source }, { names: [source] });
    if (blocked) warn(sentence("agent.hook_says", { text: blocked }));
    hooks.#startContext = context;
    return hooks;
  }

  takeStartContext(): string | undefined {
    const context = this.#startContext;
    this.#startContext = undefined;
    return context;
  }

  /** The user is being asked something. */
  notify(question: Question): void {
    const isApproval = question.kind === "approval";
    const type = isApproval ? "permission_prompt" : "elicitation_dialog";
    const message = isApproval ? question.title : question.message;
    void this.run("Notification", { message, notification_type: type }, { names: [type] });
  }
}
