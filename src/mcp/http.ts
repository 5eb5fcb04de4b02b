import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../platform/errors.ts";
import { parseMessages } from "./framing.ts";
import { modernHeaders } from "./http-headers.ts";
import { bodyOf, type HttpServer, isEventStream, readEvents, refusalOf, send, withoutTokens } from "./http-wire.ts";
import type { OpenTransport, RpcMessage, SendOptions, Transport, TransportEvents } from "./types.ts";

const POST_HEADERS = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
const RETRY_MS = 1000;
const MAX_RETRY_MS = 60_000;
const GOODBYE_MS = 1000;

/** Streamable HTTP, in either era. */
export function httpTransport(server: HttpServer): OpenTransport {
  return async (events) => new StreamableHttp(server, events);
}

/** Where a stream of events got to, so that it can be taken up again. */
interface Position {
  id?: string;
  retry: number;
}

class StreamableHttp implements Transport {
  readonly #server: HttpServer;
  readonly #events: TransportEvents;
  readonly #closing = new AbortController();
  #modern = false;
  /** The legacy era's handshake, kept to be repeated when the server forgets the session. */
  #hello: RpcMessage | undefined;
  #session: Record<string, string> = {};
  #renewal: Promise<void> | undefined;

  constructor(server: HttpServer, events: TransportEvents) {
    this.#server = server;
    this.#events = events;
  }

  async send(message: RpcMessage, options: SendOptions = {}): Promise<void> {
    const signal = AbortSignal.any([this.#closing.signal, options.signal ?? []].flat());
    const isRequest = message.method !== undefined && message.id !== undefined;
    const modern = modernHeaders(message);
    if (isRequest) this.#modern = modern !== undefined;
    // The modern era posts only requests. One is cancelled by closing its response, not by a notification.
    else if (this.#modern) return;

    if (message.method === "initialize") return this.#events.message(await this.#initialize(message, signal));
    const response = modern
      ? await this.#post(message, { ...modern, ...options.headers }, signal)
      : await this.#postInSession(message, signal);
    if (!response.ok) throw await refusalOf(response, this.#server);
    if (isRequest) return this.#events.message(await this.#answerTo(message, response, signal));
    await response.body?.cancel();
    if (message.method === "notifications/initialized") this.#listen().catch(() => {});
  }

  async close(): Promise<void> {
    this.#closing.abort();
    if (!this.#session["Mcp-Session-Id"]) return;
    const goodbye = { method: "DELETE", headers: this.#session, signal: AbortSignal.timeout(GOODBYE_MS) };
    await send(this.#server, goodbye)
      .then(bodyOf)
      .catch(() => {});
  }

  #post(message: RpcMessage, headers: Record<string, string>, signal: AbortSignal): Promise<Response> {
    const body = JSON.stringify(message);
    return send(this.#server, { method: "POST", headers: { ...POST_HEADERS, ...headers }, body, signal });
  }

  async #initialize(hello: RpcMessage, signal: AbortSignal): Promise<RpcMessage> {
    const response = await this.#post(hello, {}, signal);
    if (!response.ok) throw await refusalOf(response, this.#server);
    const id = response.headers.get("mcp-session-id");
    const session: Record<string, string> = id ? { "Mcp-Session-Id": id } : {};
    const answer = await this.#answerTo(hello, response, signal, session);
    this.#hello = hello;
    if (answer.result) this.#session = { ...session, "MCP-Protocol-Version": String(answer.result.protocolVersion) };
    return answer;
  }

  /** A server that has forgotten the session did not run the request, so it is safe to send once more. */
  async #postInSession(message: RpcMessage, signal: AbortSignal): Promise<Response> {
    const session = this.#session;
    const response = await this.#post(message, session, signal);
    if (!this.#hello || !session["Mcp-Session-Id"] || message.id === undefined || !message.method) return response;
    if (response.status !== 404 && response.status !== 400) return response;
    // The protocol says 404, but some servers answer 400.
    const refusal = await refusalOf(response, this.#server);
    if (response.status === 400 && !/session/i.test(String(refusal.data.said))) throw refusal;
    if (session === this.#session) {
      this.#renewal ??= this.#renew(this.#hello).finally(() => {
        this.#renewal = undefined;
      });
    }
    await this.#renewal;
    return this.#post(message, this.#session, signal);
  }

  async #renew(hello: RpcMessage): Promise<void> {
    const { error } = await this.#initialize(hello, this.#closing.signal);
    if (error) throw new Failure("mcp.session_refused", { said: error.message });
    await this.send({ jsonrpc: "2.0", method: "notifications/initialized" });
    this.#events.message({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
  }

  /** Passes on whatever else the response carries, and returns the answer to the request. */
  async #answerTo(
    request: RpcMessage,
    first: Response,
    signal: AbortSignal,
    session = this.#session,
  ): Promise<RpcMessage> {
    if (!isEventStream(first)) {
      const answer = parseMessages(withoutTokens(this.#server, await bodyOf(first))).find(({ method }) => !method);
      if (answer) return { ...answer, id: request.id };
      throw new Failure("mcp.not_a_message", { contentType: first.headers.get("content-type") ?? undefined });
    }
    let answer: RpcMessage | undefined;
    const receive = (message: RpcMessage): void => {
      if (message.id === request.id && !message.method) answer = message;
      else this.#events.message(message);
    };
    const position: Position = { retry: RETRY_MS };
    for (let response: Response | undefined = first; response; ) {
      await read(this.#server, response, position, receive, () => answer !== undefined);
      if (answer) return answer;
      response = position.id && !this.#modern ? await this.#resume(position, session, signal) : undefined;
    }
    throw new Failure("mcp.connection_broke", { method: String(request.method) });
  }

  async #stream({ id }: Position, session: Record<string, string>, signal: AbortSignal): Promise<Response | undefined> {
    const headers = { ...session, Accept: "text/event-stream", ...(id && { "Last-Event-ID": id }) };
    const response = await send(this.#server, { headers, signal });
    if (response.ok && isEventStream(response)) return response;
    await response.body?.cancel();
    return undefined;
  }

  async #resume(position: Position, session: Record<string, string>, signal: AbortSignal) {
    await sleep(position.retry, undefined, { signal });
    return this.#stream(position, session, signal);
  }

  /** The optional stream of what a legacy server says unasked. */
  async #listen(): Promise<void> {
    const session = this.#session;
    const { signal } = this.#closing;
    const position: Position = { retry: RETRY_MS };
    let response = await this.#stream(position, session, signal);
    while (response) {
      await read(this.#server, response, position, this.#events.message);
      response = session === this.#session ? await this.#resume(position, session, signal) : undefined;
    }
  }
}

function read(
  server: HttpServer,
  response: Response,
  position: Position,
  receive: (message: RpcMessage) => void,
  finished?: () => boolean,
) {
  const handlers = {
    onId(id: string) {
      position.id = id;
    },
    onRetry(milliseconds: number) {
      position.retry = Math.min(Math.max(milliseconds, 50), MAX_RETRY_MS);
    },
    onEvent({ data }: { data: string }) {
      for (const message of parseMessages(withoutTokens(server, data))) receive(message);
    },
  };
  return readEvents(response, handlers, finished);
}
