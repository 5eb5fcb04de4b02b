import { randomUUID } from "node:crypto";
import type { PlanEntry, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { typedPart } from "../agent/attachments.ts";
import type { AgentEvent } from "../agent/events.ts";
import { toldResult } from "../agent/told.ts";
import { currentPlan } from "../kanban/brief.ts";
import type { Task } from "../kanban/task.ts";
import { t, tell } from "../messages/telling.ts";
import { describeCall, diffContent, textContent } from "./calls.ts";
import type { Editor } from "./editor.ts";

/** Shows one session's events in the editor. */
export class Updates {
  readonly #editor: Editor;
  /** The running calls by the agent's ids, which a model may use again. The editor needs ones that stay unique. */
  readonly #calls = new Map<string, ToolCallUpdate>();
  #plan = "[]";
  #progress = "";

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  send(update: SessionUpdate): void {
    const { client, sessionId } = this.#editor;
    // It fails only when the editor has gone, which ends the session.
    client.notify("session/update", { sessionId, update }).catch(() => {});
  }

  say(text: string): void {
    this.#chunk("agent_message_chunk", text);
  }

  /** Something that Deskhand says, not the model. */
  notice(text: string, severity: "info" | "warning" = "warning"): void {
    const title = tell(text);
    if (this.#editor.capabilities.session?.notices) this.send({ sessionUpdate: "notice", severity, title });
    else this.say(`\n\n${title.replace(/^/gm, "> ")}\n\n`);
  }

  call(id: string | undefined): ToolCallUpdate | undefined {
    return this.#calls.get(id ?? "");
  }

  /** Shows a message of a session that is being loaded. */
  replay(event: AgentEvent): void {
    if (event.type === "user") this.#chunk("user_message_chunk", typedPart(event.text));
    else this.show(event);
  }

  show(event: AgentEvent): void {
    if (event.type === "text") this.say(event.delta);
    if (event.type === "reasoning") this.#chunk("agent_thought_chunk", event.delta);
    if (event.type === "tool_start") this.#startCall(event);
    if (event.type === "tool_progress") this.updateCall(event.id, { content: textContent(tell(event.message)) });
    if (event.type === "tool_end") this.#endCall(event);
    if (event.type === "step" && !event.parent)
      this.send({ sessionUpdate: "usage_update", used: Math.round(event.context.used), size: event.context.window });
    if (event.type === "warning") this.notice(event.message);
    if (event.type === "retry") this.notice(t("acp.retrying", event));
    if (event.type === "compacted") this.notice(t("acp.compacted", event), "info");
    if (event.type === "progress" && event.label !== this.#progress) this.notice(event.label, "info");
    this.#progress = event.type === "progress" ? event.label : "";
  }

  updateCall(id: string | undefined, change: Omit<ToolCallUpdate, "toolCallId">): void {
    const call = this.call(id);
    if (call) this.send({ sessionUpdate: "tool_call_update", toolCallId: call.toolCallId, ...change });
  }

  /** A log that ends in a crash has calls with no result. */
  endOpenCalls(): void {
    for (const id of this.#calls.keys()) this.updateCall(id, { status: "failed" });
    this.#calls.clear();
  }

  /** The project's tasks on the board, if they have changed. */
  showPlan(): void {
    const entries = this.#tasks().map(planEntry);
    if (JSON.stringify(entries) !== this.#plan) this.send({ sessionUpdate: "plan", entries });
    this.#plan = JSON.stringify(entries);
  }

  #tasks(): Task[] {
    try {
      return currentPlan(this.#editor.project);
    } catch {
      return []; // The agent warns of a board that cannot be read.
    }
  }

  #chunk(sessionUpdate: `${"user_message" | "agent_message" | "agent_thought"}_chunk`, text: string): void {
    if (text) this.send({ sessionUpdate, content: { type: "text", text } });
  }

  #startCall(event: AgentEvent & { type: "tool_start" }): void {
    const call = { toolCallId: randomUUID(), ...describeCall(this.#editor, event) };
    this.#calls.set(event.id, call);
    this.send({ sessionUpdate: "tool_call", ...call, status: "in_progress" });
  }

  #endCall(event: AgentEvent & { type: "tool_end" }): void {
    const { id, kind, text, isError, details } = event;
    const shown = details?.diff ? diffContent(this.#editor, details.diff) : { content: textContent(toldResult(event)) };
    this.updateCall(id, {
      status: isError ? "failed" : "completed",
      ...shown,
      rawOutput: { text, error: details?.error },
    });
    this.#calls.delete(id);
    if (kind === "board") this.showPlan();
  }
}

function planEntry({ title, status, priority, blocked_reason }: Task): PlanEntry {
  return {
    content: status === "blocked" ? t("acp.blocked_task", { title, reason: blocked_reason }) : title,
    status: status === "done" ? "completed" : status === "in_progress" ? "in_progress" : "pending",
    priority: priority < 3 ? "high" : priority > 3 ? "low" : "medium",
  };
}
