import type { Conversation } from "../conversation.ts";
import { choose } from "../dialogs.ts";

/** Lists the background commands. Between turns, one can be looked at or stopped. */
export async function showJobs(conversation: Conversation): Promise<void> {
  const { agent, terminal, transcript } = conversation;
  const options = agent.status().background.map(({ id, command, started }) => ({
    label: command,
    detail: `id ${id}, ${Math.round((Date.now() - started) / 1000)} s`,
    value: id,
  }));
  if (options.length === 0) return transcript.note("No command is running in the background.");
  if (conversation.isWorking)
    return transcript.note(options.map(({ label, detail }) => `${label}  (${detail})`).join("\n"));
  const id = await choose(terminal.screen, { title: "Running in the background", options });
  if (!id) return;
  const tool = await choose(terminal.screen, {
    title: options.find(({ value }) => value === id)?.label ?? id,
    options: [
      { label: "Show its new output", value: "shell__output" },
      { label: "Stop it", value: "shell__stop" },
    ],
  });
  if (tool) await conversation.callTool(tool, { id });
}
