import { Failure, messageOf } from "../platform/errors.ts";
import { MAX_TIMER_MS } from "./limits.ts";
import type { OpenTransport, Params, RpcMessage, SendOptions, Transport } from "./types.ts";

export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;
/** Progress renews a request's timeout, up to this. */
const HARD_LIMIT_MS = 25 * 3600_000;

/** An error that the other side answered with. The connection lives on. */
export class RpcError extends Failure {
  readonly rpcCode: number;
  readonly rpcData: unknown;

  constructor({ code, message, data }: NonNullable<RpcMessage["error"]>) {
    super("mcp.server_error", { said: String(message), rpcCode: code });
    this.rpcCode = code;
    this.rpcData = data;
  }
}

export interface RequestOptions extends SendOptions {
  /** Seconds without an answer or progress. Time spent waiting for the user does not count. */
  timeout: number;
  onProgress?(progress: { progress: number; total?: number; message?: string; _meta?: unknown }): void;
}

export interface Peer {
  /** Answers the server's request. `signal` aborts when the server withdraws it or goes away. */
  request(method: string, params: Params, signal: AbortSignal): Promise<Params>;
  notification(method: string, params: Params): void;
  closed(error: Error): void;
}

interface Pending {
  resolve(result: Params): void;
  reject(error: unknown): void;
  progress(params: Params): void;
}

/** JSON-RPC over one transport: ids, timeouts, progress and cancellation. */
export class Connection {
  #transport!: Transport;
  #peer: Peer;
  #nextId = 1;
  #pending = new Map<number, Pending>();
  #serving = new Map<RpcMessage["id"], AbortController>();
  #ended: Error | undefined;

  private constructor(peer: Peer) {
    this.#peer = peer;
  }

  static async open(openTransport: OpenTransport, peer: Peer): Promise<Connection> {
    const connection = new Connection(peer);
    connection.#transport = await openTransport({
      message: (message) => connection.#receive(message),
      closed: (error) => connection.#end(connection.#withOutput(error)),
    });
    return connection;
  }

  async request(method: string, params: Params, options: RequestOptions): Promise<Params> {
    const { signal, timeout, onProgress, headers } = options;
    if (this.#ended) throw this.#ended;
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers<Params>();
    const abandoned = new AbortController();
    const giveUp = (error: unknown): void => {
      if (method !== "initialize") this.notify("notifications/cancelled", { requestId: id, reason: messageOf(error) });
      abandoned.abort(error);
      reject(error);
    };
    const expire = (): void => {
      if (this.#serving.size > 0) timer.refresh();
      else giveUp(this.#withOutput(new Failure("mcp.timed_out", { method, seconds: timeout })));
    };
    const timer = setTimeout(expire, Math.min(timeout * 1000, MAX_TIMER_MS));
    const renewUntil = Date.now() + HARD_LIMIT_MS;
    const abort = (): void => giveUp(signal?.reason);
    signal?.addEventListener("abort", abort);
    const progress = (update: Params): void => {
      if (Date.now() < renewUntil) timer.refresh();
      if (typeof update.progress === "number") onProgress?.({ ...update, progress: update.progress });
    };
    this.#pending.set(id, { resolve, reject, progress });
    const sent = onProgress ? { ...params, _meta: { ...(params._meta as Params), progressToken: id } } : params;
    this.#transport
      .send({ jsonrpc: "2.0", id, method, params: sent }, { signal: abandoned.signal, headers })
      .catch(reject);
    try {
      return await promise;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      this.#pending.delete(id);
    }
  }

  notify(method: string, params?: Params): Promise<void> {
    return this.#post({ jsonrpc: "2.0", method, params });
  }

  async close(): Promise<void> {
    this.#end(new Failure("mcp.closed"));
    await this.#transport.close();
  }

  /** Nothing waits for these messages, and a dead transport reports itself. */
  async #post(message: RpcMessage): Promise<void> {
    if (!this.#ended) await this.#transport.send(message).catch(() => {});
  }

  #receive({ id, method, params, result, error }: RpcMessage): void {
    const given = params ?? {};
    if (method === undefined) {
      const pending = this.#pending.get(Number(id));
      if (error) pending?.reject(new RpcError(error));
      else pending?.resolve(result ?? {});
    } else if (id !== undefined && id !== null) this.#serve(id, method, given);
    else if (method === "notifications/progress") this.#pending.get(Number(given.progressToken))?.progress(given);
    else if (method === "notifications/cancelled") this.#serving.get(given.requestId as number)?.abort();
    else this.#peer.notification(method, given);
  }

  async #serve(id: string | number, method: string, params: Params): Promise<void> {
    const withdrawn = new AbortController();
    this.#serving.set(id, withdrawn);
    const reply = await this.#peer.request(method, params, withdrawn.signal).then(
      (result) => ({ result }),
      (error) => ({
        error: { code: error instanceof RpcError ? error.rpcCode : INTERNAL_ERROR, message: messageOf(error) },
      }),
    );
    this.#serving.delete(id);
    if (method !== "ping") for (const pending of this.#pending.values()) pending.progress({});
    if (!withdrawn.signal.aborted) await this.#post({ jsonrpc: "2.0", id, ...reply });
  }

  /** Adds the end of what the server wrote beside the protocol, which often says what went wrong. */
  #withOutput(cause: Error): Failure {
    const output = this.#transport?.diagnostics?.();
    return cause instanceof Failure && !output ? cause : new Failure("mcp.failed", { cause, output });
  }

  #end(error: Error): void {
    if (this.#ended) return;
    this.#ended = error;
    for (const pending of this.#pending.values()) pending.reject(error);
    for (const withdrawn of this.#serving.values()) withdrawn.abort();
    this.#peer.closed(error);
  }
}
