import type { Mode } from "../policy/decide.ts";
import type { Conversation } from "./conversation.ts";
import { choose } from "./dialogs.ts";

/** A turn in planning mode has ended with its plan. If the user agrees, the mode ends and the work begins. */
export async function offerToProceed(conversation: Conversation, signal: AbortSignal): Promise<void> {
  const { screen, composer } = conversation.terminal;
  const mode = await choose<Mode>(screen, {
    title: "Go ahead with this plan?",
    guard: composer,
    signal,
    options: [
      { label: "Yes, and accept edits", value: "edits" },
      { label: "Yes, and ask before each edit", value: "ask" },
      { label: "No, keep planning", value: "plan" },
    ],
  });
  if (!mode || mode === "plan") return;
  conversation.agent.setMode(mode);
  conversation.send({ text: "Go ahead with the plan." });
}
