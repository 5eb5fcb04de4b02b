import { ModelFailure } from "../../model/failure.ts";
import type { Message, Model, ModelEvent, ModelReply, Usage } from "../../model/types.ts";
import { cutMiddle, fitOutput } from "../../platform/output.ts";
import { withoutThinking } from "../repair/thinking.ts";
import { tokensOf } from "./context.ts";

const INSTRUCTIONS = `Summarise this coding session so that the agent can carry on from your summary alone. Give: what the user \
wants and has ruled out, what is done, the files and commands that matter, what failed and why, and what comes next. \
Keep names, paths and numbers exact. Write only the summary.`;

export interface Compaction {
  summary: Message[];
  /** How many of the last messages stay as they are. */
  kept: number;
  usage: Usage;
}

/** Where the kept part begins: never between a call and its result, and at most half of the history. */
export function cutPoint(messages: readonly Message[], window: number): number {
  let room = Math.min(window * 0.2, tokensOf(messages) / 2);
  let cut = messages.length;
  for (let index = messages.length - 1; index > 0; index--) {
    room -= tokensOf(messages.slice(index, index + 1));
    if (room < 0) break;
    if (messages[index]?.role !== "tool") cut = index;
  }
  return cut;
}

export interface Summariser {
  model: Model;
  window: number;
  /** A request that is too long to keep in the history is kept in a file there. */
  home: string;
  signal: AbortSignal;
  emit(event: ModelEvent): void;
}

export async function compact(messages: readonly Message[], summariser: Summariser): Promise<Compaction> {
  const { model, window, home, signal, emit } = summariser;
  const cut = cutPoint(messages, window);
  const older = messages.slice(0, cut);
  const transcript = older.map(transcribe).join("\n\n");
  const summarise = (characters: number): Promise<ModelReply> =>
    model.call(
      {
        system: INSTRUCTIONS,
        messages: [{ role: "user", text: cutMiddle(transcript, characters) }],
        tools: [],
        maxOutputTokens: Math.min(4096, Math.floor(window / 8)),
        signal,
      },
      (event) => "delta" in event || emit(event),
    );
  // A character can be a whole token, as in Chinese, so this request can overflow too.
  const { message, usage } = await summarise(window).catch((error) => {
    if (error instanceof ModelFailure && error.kind === "overflow") return summarise(Math.floor(window / 3));
    throw error;
  });
  const text = withoutThinking(message.text).trim() || cutMiddle(transcript, Math.floor(window / 4));
  const summary: Message[] = [{ role: "user", text: `[A summary of the session so far]\n${text}`, note: true }];
  // The task at hand stays in the user's own words.
  const request = messages.findLastIndex((message) => message.role === "user" && !message.note);
  if (older[request])
    summary.push({ role: "user", text: fitOutput(older[request].text, Math.floor(window / 3), home) });
  return { summary, kept: messages.length - cut, usage };
}

function transcribe(message: Message): string {
  if (message.role === "user") return `User: ${message.text}`;
  if (message.role === "tool") return `Result${message.isError ? " (error)" : ""}: ${cutMiddle(message.text, 1500)}`;
  const calls = message.calls.map((call) => `Call: ${call.name} ${cutMiddle(JSON.stringify(call.arguments), 600)}`);
  return [`Agent: ${message.text}`, ...calls].join("\n");
}
