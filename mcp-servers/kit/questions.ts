import { randomUUID } from "node:crypto";
import type { CallToolResult, ElicitRequestFormParams, InputRequiredResult } from "@modelcontextprotocol/server";
import { APPROVAL_KEY, ORIGINS_KEY } from "../../src/mcp/extension.ts";
import { sentence } from "../../src/messages/index.ts";
import { originsOf } from "../../src/messages/origins.ts";
import type { Answer, Question } from "../../src/policy/question.ts";
import type { Channel } from "./call.ts";

function elicitationFor(question: Question): ElicitRequestFormParams {
  if (question.kind === "form") {
    return {
      message: question.message,
      requestedSchema: question.schema as ElicitRequestFormParams["requestedSchema"],
    };
  }
  const message = `${question.title}\n\n${question.preview}`;
  const origins = originsOf(...Object.values(question).filter((value) => typeof value === "string"));
  return {
    message,
    requestedSchema: { type: "object", properties: {} },
    _meta: { [APPROVAL_KEY]: question, [ORIGINS_KEY]: origins },
  };
}

function answerFrom(response: unknown): Answer {
  const { action, content } = (response ?? {}) as { action?: string; content?: Record<string, unknown> };
  if (action === "accept") return { action, content, always: content?.always === true };
  if (action === "decline") return { action, reason: typeof content?.reason === "string" ? content.reason : undefined };
  return { action: "cancel" };
}

/** Asks by a request of the server's own, as the legacy era does. Any of the call's `endings` withdraws the question. */
export function askDirectly(
  elicit: (params: ElicitRequestFormParams, signal: AbortSignal) => Promise<unknown>,
  endings: AbortSignal[],
): Channel["ask"] {
  return (question, withdrawn) =>
    elicit(elicitationFor(question), AbortSignal.any(withdrawn ? [...endings, withdrawn] : endings)).then(
      answerFrom,
      () => ({ action: "cancel" }),
    );
}

type Round = CallToolResult | InputRequiredResult;

const ANSWER_WAIT_MS = 30 * 60_000;
const parked = new Map<string, (response: unknown, signal: AbortSignal) => Promise<Round>>();

/**
 * A modern server cannot send a request: it ends the call with its question, and the host calls again with the
 * answer. The handler waits in between, so it is written the same way for both eras.
 */
export function startRounds(
  firstSignal: AbortSignal,
  handler: (ask: (question: Question) => Promise<Answer>, signal: AbortSignal) => Promise<CallToolResult>,
): Promise<Round> {
  const cancelled = new AbortController();
  let round: PromiseWithResolvers<Round>;
  const nextRound = (signal: AbortSignal): Promise<Round> => {
    round = Promise.withResolvers();
    const cancel = (): void => cancelled.abort(signal.reason);
    signal.addEventListener("abort", cancel);
    return round.promise.finally(() => signal.removeEventListener("abort", cancel));
  };
  const ask = (question: Question): Promise<Answer> =>
    new Promise((resolve) => {
      const requestState = randomUUID();
      const settle = (response?: unknown): void => {
        parked.delete(requestState);
        resolve(answerFrom(response));
      };
      setTimeout(settle, ANSWER_WAIT_MS).unref();
      parked.set(requestState, (response, signal) => {
        settle(response);
        return nextRound(signal);
      });
      const answer = { method: "elicitation/create" as const, params: elicitationFor(question) };
      round.resolve({ resultType: "input_required", inputRequests: { answer }, requestState });
    });
  const first = nextRound(firstSignal);
  handler(ask, cancelled.signal).then((result) => round.resolve(result));
  return first;
}

export async function resumeRounds(requestState: string, response: unknown, signal: AbortSignal): Promise<Round> {
  const text = sentence("tool.question_expired");
  return parked.get(requestState)?.(response, signal) ?? { content: [{ type: "text", text }], isError: true };
}
