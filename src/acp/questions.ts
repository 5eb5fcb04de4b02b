// Asks the agent's questions through the editor.
import { randomUUID } from "node:crypto";
import type { ElicitationSchema, PermissionOption, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { toldApproval } from "../agent/told.ts";
import { t } from "../messages/telling.ts";
import { Failure } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import type { Answer, Approval, Form, Question } from "../policy/question.ts";
import { diffContent, textContent } from "./calls.ts";
import type { Editor } from "./editor.ts";

interface Asking {
  editor: Editor;
  server: string;
  /** The call that asks, as the editor knows it. */
  call: ToolCallUpdate | undefined;
  /** Withdraws the question. */
  signal: AbortSignal;
}

type Choice = PermissionOption & { answer: Answer };

export function putQuestion(question: Question, asking: Asking): Promise<Answer> {
  return question.kind === "approval" ? approve(toldApproval(question), asking) : fillIn(question, asking);
}

/** There is one choice of each kind, since an editor may bind a key to the kind and never show the name. */
function choicesFor({ lasting, proposed, rules: exact }: Approval): Choice[] {
  const rules = proposed ?? exact;
  const always: Choice = {
    optionId: "always",
    name: lasting ?? t("acp.allow_always", { rules }),
    kind: "allow_always",
    answer: { action: "accept", always: true, rules },
  };
  return [
    { optionId: "once", name: t("acp.allow_once"), kind: "allow_once", answer: { action: "accept" } },
    ...(lasting || rules.length > 0 ? [always] : []),
    { optionId: "no", name: t("acp.refuse"), kind: "reject_once", answer: { action: "decline" } },
  ];
}

async function approve(approval: Approval, { editor, call, signal }: Asking): Promise<Answer> {
  const { preview, format } = approval;
  // Some editors show only the title.
  const title = format === "command" ? `${approval.title}: ${oneLine(preview, 300)}` : approval.title;
  const choices = choicesFor(approval);
  const shown = format === "diff" ? diffContent(editor, preview) : { content: textContent(preview) };
  // An editor may approve reads by itself, and Deskhand asks only about those that need a person.
  const kind = call?.kind === "read" || call?.kind === "search" ? "other" : call?.kind;
  const { outcome } = await editor.client.request(
    "session/request_permission",
    {
      sessionId: editor.sessionId,
      toolCall: { toolCallId: randomUUID(), ...call, title, kind, status: "pending", ...shown },
      options: choices.map(({ answer: _, ...option }) => option),
    },
    { cancellationSignal: signal },
  );
  if (outcome.outcome !== "selected") return { action: "cancel" };
  return choices.find(({ optionId }) => optionId === outcome.optionId)?.answer ?? { action: "decline" };
}

async function fillIn({ message: said, schema }: Form, asking: Asking): Promise<Answer> {
  const { editor, server, call, signal } = asking;
  const message = t("acp.server_asks", { server, message: said });
  if (!editor.capabilities.elicitation?.form) {
    if (schema.required?.length) throw new Failure("acp.no_forms");
    return approve({ kind: "approval", title: message, preview: "", format: "text", rules: [] }, asking);
  }
  const { sessionId } = editor;
  const requestedSchema = schema as ElicitationSchema;
  const response = await editor.client.request(
    "elicitation/create",
    { mode: "form", sessionId, toolCallId: call?.toolCallId, message, requestedSchema },
    { cancellationSignal: signal },
  );
  if (response.action === "accept") return { action: "accept", content: { ...(response.content as object) } };
  return { action: response.action === "decline" ? "decline" : "cancel" };
}
