import { createParser, type EventSourceMessage } from "eventsource-parser";
import { codeOf, Failure, messageOf } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { RpcError } from "./connection.ts";
import { parseMessages } from "./framing.ts";
import { MAX_MESSAGE_BYTES } from "./limits.ts";

export interface HttpServer {
  url: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
  /** For a server that may want an OAuth sign-in. */
  authorizer?: {
    authorize(request: (token: string | undefined) => Promise<Response>): Promise<Response>;
    hideTokens(text: string): string;
  };
}

/** The server refused a request without a JSON-RPC error. */
export class HttpError extends Failure {
  get status(): number {
    return this.data.status as number;
  }
}

const MAX_REDIRECTS = 5;

/** Many services take a key in the query or the path, so only the origin is shown. */
const shown = (url: string | URL): string => new URL(url).origin;

type Request = Omit<RequestInit, "headers"> & { headers: Record<string, string> };

export function unreachable(url: URL, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const cause = ((error as Error).cause ?? error) as Error;
  // When each of a host's addresses refuses, the error has a code and no message.
  return new Failure("mcp.unreachable", {
    origin: shown(url),
    cause: messageOf(cause) ? cause : String(codeOf(cause)),
  });
}

export function send(server: HttpServer, init: Request, to = server.url): Promise<Response> {
  const request = (token?: string): Promise<Response> =>
    sendWithinOrigin(
      server,
      { ...init, headers: { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) } },
      to,
    );
  return server.authorizer?.authorize(request) ?? request();
}

/** What a server sent, without the tokens that it was given. */
export function withoutTokens({ authorizer }: HttpServer, text: string): string {
  return authorizer?.hideTokens(text) ?? text;
}

/** Follows a redirect only within the origin, since any header may be a key. */
async function sendWithinOrigin(server: HttpServer, init: Request, to: string): Promise<Response> {
  const headers = new Headers(server.headers);
  for (const [name, value] of Object.entries(init.headers)) headers.set(name, value);
  for (let url = new URL(to), hops = 0; hops <= MAX_REDIRECTS; hops++) {
    if (url.origin !== shown(server.url)) {
      throw new Failure("mcp.other_origin", { origin: shown(url) });
    }
    const response = await server.fetch(url, { ...init, headers: [...headers], redirect: "manual" }).catch((error) => {
      init.signal?.throwIfAborted();
      throw unreachable(url, error);
    });
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    if (!location) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Failure("mcp.too_many_redirects", { limit: MAX_REDIRECTS });
}

export async function bodyOf(response: Response, limit = MAX_MESSAGE_BYTES): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > limit) throw new Failure("mcp.message_too_long", { limit });
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function isEventStream(response: Response): boolean {
  return /^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
}

export interface EventHandlers {
  onEvent(event: EventSourceMessage): void;
  onId?(id: string): void;
  onRetry?(milliseconds: number): void;
}

/** Reads until the stream ends or breaks, or until `finished` says so. */
export async function readEvents(response: Response, handlers: EventHandlers, finished = () => false): Promise<void> {
  const parser = createParser({
    ...handlers,
    maxBufferSize: MAX_MESSAGE_BYTES,
    onError(error) {
      if (error.type === "max-buffer-size-exceeded")
        throw new Failure("mcp.message_too_long", { limit: MAX_MESSAGE_BYTES });
    },
  });
  const decoder = new TextDecoder();
  try {
    for await (const chunk of response.body ?? []) {
      parser.feed(decoder.decode(chunk, { stream: true }));
      if (finished()) return;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
  }
}

/** What a response that is not OK means. */
export async function refusalOf(response: Response, server: HttpServer): Promise<HttpError | RpcError> {
  const { status } = response;
  const body = withoutTokens(server, await bodyOf(response));
  if (status === 401 || (status === 403 && response.headers.has("www-authenticate"))) {
    const hasCredentials = Object.keys(server.headers).length > 0;
    return new HttpError(hasCredentials ? "mcp.credentials_refused" : "mcp.wants_credentials", { status });
  }
  const error = parseMessages(body)[0]?.error;
  if (error) return new RpcError(error);
  const said = body.trimStart().startsWith("<") ? "" : oneLine(body, 300);
  return new HttpError("mcp.http_refusal", { status, said });
}
