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

/** Follows a redirect only within the origin, since any header may be a key. */
export async function send(
  server: HttpServer,
  init: RequestInit & { headers: Record<string, string> },
  to = server.url,
) {
  const headers = new Headers(server.headers);
  for (const [name, value] of Object.entries(init.headers)) headers.set(name, value);
  for (let url = new URL(to), hops = 0; hops <= MAX_REDIRECTS; hops++) {
    if (url.origin !== shown(server.url)) {
      throw new Failure("mcp.other_origin", { origin: shown(url) });
    }
    const response = await server.fetch(url, { ...init, headers: [...headers], redirect: "manual" }).catch((error) => {
      init.signal?.throwIfAborted();
      const cause = error.cause ?? error;
      // When each of a host's addresses refuses, the error has a code and no message.
      throw new Failure("mcp.unreachable", { origin: shown(url), cause: messageOf(cause) ? cause : codeOf(cause) });
    });
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    if (!location) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Failure("mcp.too_many_redirects", { limit: MAX_REDIRECTS });
}

export async function bodyOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) throw new Failure("mcp.message_too_long", { limit: MAX_MESSAGE_BYTES });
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

function signInRefusal({ status, headers }: Response, server: HttpServer): HttpError {
  if (Object.keys(server.headers).length > 0) return new HttpError("mcp.credentials_refused", { status });
  const wantsOAuth = /resource_metadata=/i.test(headers.get("www-authenticate") ?? "");
  return new HttpError(wantsOAuth ? "mcp.wants_oauth" : "mcp.wants_credentials", { status });
}

/** What a response that is not OK means. */
export async function refusalOf(response: Response, server: HttpServer): Promise<HttpError | RpcError> {
  const { status } = response;
  const body = await bodyOf(response);
  if (status === 401 || (status === 403 && response.headers.has("www-authenticate"))) {
    return signInRefusal(response, server);
  }
  const error = parseMessages(body)[0]?.error;
  if (error) return new RpcError(error);
  const said = body.trimStart().startsWith("<") ? "" : oneLine(body, 300);
  return new HttpError("mcp.http_refusal", { status, said });
}
