import type { AgentEvent } from "../agent/events.ts";
import type { ToolKind } from "../mcp/extension.ts";

const EDITING: ToolKind[] = ["edit", "move", "delete"];

/** Collects the calls of an unattended agent that were refused because nobody could be asked. */
export class Refusals {
  /** The rules that would have allowed them. */
  needs: string[] = [];
  /** Whether one of them was to change a file. */
  editRefused = false;

  note(event: AgentEvent): void {
    if (event.type !== "tool_end" || !event.details?.needs?.length) return;
    this.needs = [...new Set([...this.needs, ...event.details.needs])];
    this.editRefused ||= EDITING.includes(event.kind);
  }
}
