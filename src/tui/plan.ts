import { sentence } from "../messages/index.ts";
import { t } from "../messages/telling.ts";
import type { Mode } from "../policy/decide.ts";
import type { Conversation } from "./conversation.ts";
import { choose } from "./dialogs.ts";

/** A turn in planning mode has ended with its plan. If the user agrees, the mode ends and the work begins. */
export async function offerToProceed(conversation: Conversation, signal: AbortSignal): Promise<void> {
  const { screen, composer } = conversation.terminal;
  const mode = await choose<Mode>(screen, {
    title: t("terminal.offer_plan"),
    guard: composer,
    signal,
    options: [
      { label: t("terminal.plan_with_edits"), value: "edits" },
      { label: t("terminal.plan_with_questions"), value: "ask", means: true },
      { label: t("terminal.keep_planning"), value: "plan", means: false },
    ],
  });
  if (!mode || mode === "plan") return;
  conversation.agent.setMode(mode);
  conversation.send({ text: sentence("terminal.go_ahead") });
}
