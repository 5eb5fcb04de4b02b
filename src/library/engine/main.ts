import { sentence } from "../../messages/index.ts";
import { explainError } from "../../platform/error-log.ts";
import { EXIT, Failure, UsageError } from "../../platform/errors.ts";
import { untilAborted } from "../../platform/until-aborted.ts";
import { Refused } from "../../policy/authorize.ts";
import type { Answer, Question } from "../../policy/question.ts";
import { Channel, type Handlers, type Message } from "../channel.ts";
import { DeskhandError, libraryError, type PlainError } from "../error.ts";
import type { Program, Service } from "./service.ts";

const SERVICES = {
  agent: () => import("./agent.ts"),
  desktop: () => import("./desktop.ts"),
  flow: () => import("./flow.ts"),
};

interface Opening {
  kind: keyof typeof SERVICES;
  options: object;
  isAttended: boolean;
}

function describe(error: unknown): PlainError {
  if (error instanceof DeskhandError) return { ...error, message: error.message };
  const failure = error instanceof Failure ? error : new Failure("library.failed", { message: explainError(error) });
  return { ...failure.toJSON(), message: failure.message, needs: error instanceof Refused ? error.needs : [] };
}

/** Serves the program that started this process, until that disconnects. */
export async function main(): Promise<number> {
  if (!process.send) throw new UsageError("library.not_for_people");
  let service: Service | undefined;
  const running = new Set<Promise<unknown>>();
  const tracked = (handlers: Handlers): Handlers =>
    Object.fromEntries(
      Object.entries(handlers).map(([name, handler]) => [
        name,
        (input: never, signal: AbortSignal) => {
          const work = (async () => handler(input, signal))();
          running.add(work);
          return work.finally(() => running.delete(work));
        },
      ]),
    );

  async function open({ kind, options, isAttended }: Opening): Promise<object> {
    const program: Program = {
      call: (name, input, signal) => channel.call(name, input, signal),
      tell: (name, value) => void channel.call(name, value).catch(() => {}),
      ask: isAttended ? ask : undefined,
    };
    service = await (await SERVICES[kind]()).open(options, program);
    channel.handlers = tracked(service.methods);
    const { untrusted } = service.setup;
    return {
      opened: service.opened,
      warnings: untrusted ? [sentence("library.untrusted", { files: untrusted.files })] : [],
    };
  }

  /** Anything but a plain answer is a no. */
  async function ask(question: Question, signal: AbortSignal): Promise<Answer> {
    try {
      const answer = await untilAborted(channel.call<Answer | undefined>("question", question, signal), signal);
      const isPlain = answer && ["accept", "decline", "cancel"].includes(answer.action);
      return isPlain ? answer : { action: "decline", reason: sentence("library.bad_answer") };
    } catch (cause) {
      return signal.aborted
        ? { action: "cancel" }
        : { action: "decline", reason: sentence("library.callback_failed", { cause: cause as Error }) };
    }
  }

  const channel = new Channel((message) => process.send?.(message, () => {}), tracked({ open }), describe);
  process.on("message", (message: Message) => channel.receive(message));
  await new Promise((resolve) => {
    for (const ending of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.once(ending, resolve);
    if (!process.connected) resolve(undefined);
  });
  channel.end(libraryError("library.closed"));
  await Promise.allSettled(running);
  await service?.close?.();
  return EXIT.done;
}
