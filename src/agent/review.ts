import { sentence } from "../messages/index.ts";
import type { ModelReply } from "../model/types.ts";
import { Failure } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { nonAnswer } from "./repair/non-answers.ts";
import type { CommandResult } from "./user-command.ts";

const MOST_NON_ANSWERS = 4;
export const DEFAULT_RETRIES = 2;
const ASK_AGAIN = {
  empty: "Your reply was empty. Go on with the task using a tool or, if it is done, give your answer.",
  announcement: "You said what you would do, but made no call. Make it now or, if the task is done, give your answer.",
};

export interface TurnCheck {
  command: string;
  retries?: number;
  run(signal: AbortSignal): Promise<CommandResult>;
}

export interface ReviewHost {
  check?: TurnCheck;
  /** A plan says what will be done, and is an answer all the same. */
  isPlanning(): boolean;
  note(text: string): void;
  warn(message: string): void;
}

/** Decides whether a turn is done: the model has really answered, and the user's check passes. */
export class Review {
  readonly #host: ReviewHost;
  #nonAnswers = 0;
  #failedChecks = 0;

  constructor(host: ReviewHost) {
    this.#host = host;
  }

  /** The model has made a call, so asking again did help. */
  sawCall(): void {
    this.#nonAnswers = 0;
  }

  /** Asks again where the reply is no answer. Throws once that has not helped several times. */
  isAnswer({ message }: ModelReply): boolean {
    const { isPlanning, note, warn } = this.#host;
    const fault = nonAnswer(message.text);
    if (!fault || (fault === "announcement" && isPlanning())) return true;
    const times = ++this.#nonAnswers;
    if (times >= MOST_NON_ANSWERS) {
      if (fault === "empty") throw new Failure("agent.no_answer", { times });
      throw new Failure("agent.only_announced", { times, said: oneLine(message.text, 200) });
    }
    warn(sentence("agent.asked_again", { isEmpty: fault === "empty" }));
    note(ASK_AGAIN[fault]);
    return false;
  }

  /** Sends a failure back to the model. Throws once the retries are used up. */
  async passesCheck(signal: AbortSignal): Promise<boolean> {
    const { check, note } = this.#host;
    if (!check) return true;
    const { command, retries = DEFAULT_RETRIES } = check;
    const { passed, output } = await check.run(signal);
    if (passed) return true;
    const attempts = ++this.#failedChecks;
    if (attempts > retries) throw new Failure("agent.check_failed", { command, attempts, output });
    note(`The check \`${command}\` failed:\n${output}\nMend the cause, and do not weaken the check.`);
    return false;
  }
}
