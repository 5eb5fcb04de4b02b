// Calls in both directions over Node's IPC, each of which can be cancelled.
import { DeskhandError, type PlainError } from "./error.ts";

/** The other side sends plain JSON, which each handler knows the shape of. */
export type Handlers = Record<string, (input: never, signal: AbortSignal) => unknown>;

export type Message =
  | { type: "call"; id: number; name: string; input: unknown }
  | { type: "cancel"; id: number }
  | { type: "return"; id: number; value?: unknown; error?: PlainError };

export class Channel {
  handlers: Handlers;
  readonly #send: (message: Message) => void;
  readonly #describe: (error: unknown) => PlainError;
  readonly #waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  readonly #serving = new Map<number, AbortController>();
  #count = 0;
  #ended: Error | undefined;

  constructor(send: (message: Message) => void, handlers: Handlers, describe: (error: unknown) => PlainError) {
    this.#send = send;
    this.handlers = handlers;
    this.#describe = describe;
  }

  /** After an abort it still waits for the other side, so that the work has stopped when it throws the reason. */
  async call<T>(name: string, input?: unknown, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    if (this.#ended) throw this.#ended;
    const id = ++this.#count;
    const cancel = (): void => this.#send({ type: "cancel", id });
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        this.#send({ type: "call", id, name, input });
      });
    } catch (error) {
      signal?.throwIfAborted();
      // The stack of the caller's `await` says more than that of the message's arrival.
      if (error instanceof DeskhandError) Error.captureStackTrace(error);
      throw error;
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  receive(message: Message): void {
    if (message.type === "call") void this.#serve(message);
    else if (message.type === "cancel") this.#serving.get(message.id)?.abort();
    else if (message.error) this.#waiting.get(message.id)?.reject(new DeskhandError(message.error));
    else this.#waiting.get(message.id)?.resolve(message.value as never);
  }

  /** Fails the calls that wait and all later ones, and aborts those that are being served. */
  end(error: Error): void {
    this.#ended ??= error;
    for (const { reject } of this.#waiting.values()) reject(this.#ended);
    for (const abort of this.#serving.values()) abort.abort(this.#ended);
  }

  async #serve({ id, name, input }: Message & { type: "call" }): Promise<void> {
    if (this.#ended) return;
    const abort = new AbortController();
    this.#serving.set(id, abort);
    try {
      this.#send({ type: "return", id, value: await this.handlers[name]?.(input as never, abort.signal) });
    } catch (error) {
      this.#send({ type: "return", id, error: this.#describe(error) });
    } finally {
      this.#serving.delete(id);
    }
  }
}
