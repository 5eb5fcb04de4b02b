import type { Setup } from "../../config/load.ts";
import type { Code, MessageData } from "../../messages/index.ts";
import type { Answer, Question } from "../../policy/question.ts";
import type { Channel, Handlers } from "../channel.ts";
import { DeskhandError } from "../error.ts";

/** The user's program, as the engine sees it. */
export interface Program {
  call: Channel["call"];
  /** Passes something to a listener, and does not wait. */
  tell(name: string, value: unknown): void;
  /** Missing where the program answers no questions. */
  ask?(question: Question, signal: AbortSignal): Promise<Answer>;
}

/** An open agent, desktop or flow. */
export interface Service {
  setup: Setup;
  /** What the program is told at once. */
  opened?: object;
  methods: Handlers;
  close?(): Promise<void>;
}

/** The error for work that began and did not succeed. */
export function unsuccessful(
  result: object,
  { message, code, data, needs }: { message: string; code?: Code; data?: MessageData; needs?: string[] },
): DeskhandError {
  return new DeskhandError({ message, code: code ?? "library.failed", data: data ?? { message }, needs, result });
}
