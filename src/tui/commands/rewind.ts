import type { Rewind } from "../../agent/api.ts";
import { typedPart } from "../../agent/attachments.ts";
import { t } from "../../messages/telling.ts";
import type { Conversation } from "../conversation.ts";
import { choose, type Option } from "../dialogs.ts";

/** Lets the user pick an earlier turn, shows what would become of the files, and goes back to that turn's start. */
export async function rewind({ agent, terminal: { screen, composer }, transcript }: Conversation): Promise<void> {
  const turns = (await agent.pastTurns()).reverse();
  if (turns.length === 0) return transcript.note(t("terminal.no_turns"));
  const picked = await choose(screen, {
    title: t("terminal.which_turn"),
    options: turns.map((turn) => ({
      label: typedPart(turn.prompt),
      detail: t("terminal.turn_files", { files: turn.files }),
      value: turn,
    })),
  });
  if (!picked) return;
  const preview = await agent.rewind(picked.turn, { files: true, dryRun: true });
  if (preview) transcript.note(preview);
  const withFiles: Option<Rewind>[] = [
    { label: t("terminal.files_and_conversation"), value: { files: true, conversation: true } },
    { label: t("terminal.files_only"), value: { files: true } },
  ];
  const options = [
    ...(preview ? withFiles : []),
    { label: t("terminal.conversation_only"), value: { conversation: true } },
  ];
  const what = await choose<Rewind>(screen, { title: t("terminal.what_goes_back"), options });
  if (!what) return;
  transcript.note(await agent.rewind(picked.turn, what));
  if (what.conversation) composer.restore([typedPart(picked.prompt)]);
}
