import type { Rewind } from "../../agent/api.ts";
import { typedPart } from "../../agent/attachments.ts";
import { plural } from "../../platform/text.ts";
import type { Conversation } from "../conversation.ts";
import { choose, type Option } from "../dialogs.ts";

/** Lets the user pick an earlier turn, shows what would become of the files, and goes back to that turn's start. */
export async function rewind({ agent, terminal: { screen, composer }, transcript }: Conversation): Promise<void> {
  const turns = (await agent.pastTurns()).reverse();
  if (turns.length === 0) return transcript.note("There is no turn to go back to.");
  const picked = await choose(screen, {
    title: "Go back to before which message?",
    options: turns.map((turn) => ({
      label: typedPart(turn.prompt),
      detail: turn.files.length > 0 ? `${plural(turn.files.length, "file")}: ${turn.files.join(", ")}` : "no changes",
      value: turn,
    })),
  });
  if (!picked) return;
  const preview = await agent.rewind(picked.turn, { files: true, dryRun: true });
  if (preview) transcript.note(preview);
  const withFiles: Option<Rewind>[] = [
    { label: "Files and conversation", value: { files: true, conversation: true } },
    { label: "Files only", value: { files: true } },
  ];
  const options = [...(preview ? withFiles : []), { label: "Conversation only", value: { conversation: true } }];
  const what = await choose<Rewind>(screen, { title: "What goes back?", options });
  if (!what) return;
  transcript.note(await agent.rewind(picked.turn, what));
  if (what.conversation) composer.restore([typedPart(picked.prompt)]);
}
