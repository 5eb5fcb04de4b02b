// Takes a session's files, its conversation, or both, back to an earlier turn, and tells the model.
import { listTurns, redo, undo } from "../checkpoints/revert.ts";
import { withFilesLocked } from "../checkpoints/turns.ts";
import type { Setup } from "../config/load.ts";
import { sentence } from "../messages/index.ts";
import type { PastTurn, Rewind } from "./api.ts";
import type { Conversation } from "./history/conversation.ts";

export async function undoInSession(
  direction: "undo" | "redo",
  setup: Setup,
  conversation: Conversation,
): Promise<string> {
  const act = direction === "undo" ? undo : redo;
  const { text, found } = await withFilesLocked(setup, () => act(setup, { session: conversation.id }));
  if (found)
    conversation.note(
      `The user ${direction === "undo" ? "undid your last file changes" : "took back an undo"}.\n${text}`,
    );
  return text;
}

export function pastTurns(setup: Setup, conversation: Conversation): PastTurn[] {
  const changing = listTurns(setup, conversation.id).filter(({ undone }) => !undone);
  return conversation.pastTurns().map(({ turn, prompt }) => ({
    turn,
    prompt,
    files: changing.find(({ sessionTurn }) => sessionTurn === turn)?.files ?? [],
  }));
}

export async function rewind(turn: number, what: Rewind, setup: Setup, conversation: Conversation): Promise<string> {
  const session = conversation.id;
  const first = listTurns(setup, session).find(({ sessionTurn, undone }) => sessionTurn >= turn && !undone);
  const options = { session, to: first?.number, dryRun: what.dryRun };
  const report = first && what.files ? await withFilesLocked(setup, () => undo(setup, options)) : undefined;
  if (what.dryRun) return report?.text ?? "";
  // With files that could not be put back, the conversation that explains them must stay.
  const isRewound = what.conversation && report?.outcome !== "failed";
  if (isRewound) conversation.rewind(turn);
  if (report && !(isRewound && report.complete)) conversation.note(`The user undid file changes.\n${report.text}`);
  if (isRewound && first && !what.files)
    conversation.note("Files may have changed since. Read a file again before you change it.");
  const lines = [report?.text, isRewound && sentence("agent.rewound")].filter(Boolean);
  return lines.join("\n") || sentence("checkpoints.nothing_to_undo");
}
