import { t } from "../../messages/telling.ts";
import type { Conversation } from "../conversation.ts";
import { choose } from "../dialogs.ts";

/** Lists the background commands. Between turns, one can be looked at or stopped. */
export async function showJobs(conversation: Conversation): Promise<void> {
  const { agent, terminal, transcript } = conversation;
  const options = agent.status().background.map(({ id, command, started }) => ({
    label: command,
    detail: t("terminal.job_detail", { id, seconds: Math.round((Date.now() - started) / 1000) }),
    value: id,
  }));
  if (options.length === 0) return transcript.note(t("terminal.no_jobs"));
  if (conversation.isWorking)
    return transcript.note(options.map(({ label, detail }) => `${label}  (${detail})`).join("\n"));
  const id = await choose(terminal.screen, { title: t("terminal.jobs"), options });
  if (!id) return;
  const tool = await choose(terminal.screen, {
    title: options.find(({ value }) => value === id)?.label ?? id,
    options: [
      { label: t("terminal.show_output"), value: "shell__output" },
      { label: t("terminal.stop_job"), value: "shell__stop" },
    ],
  });
  if (tool) await conversation.callTool(tool, { id });
}
