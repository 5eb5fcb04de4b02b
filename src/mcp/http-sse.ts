import { Failure } from "../platform/errors.ts";
import { parseMessages } from "./framing.ts";
import { type HttpServer, isEventStream, readEvents, refusalOf, send, withoutTokens } from "./http-wire.ts";
import type { OpenTransport } from "./types.ts";

/** The transport of 2024, which pasted entries still name: one stream for all replies, which says where to post. */
export function sseTransport(server: HttpServer): OpenTransport {
  return async (events) => {
    const closing = new AbortController();
    const endpoint = Promise.withResolvers<string>();
    const onEvent = ({ event, data }: { event?: string; data: string }): void => {
      if (event === "endpoint") endpoint.resolve(new URL(data, server.url).href);
      for (const message of parseMessages(withoutTokens(server, data))) events.message(message);
    };
    const listen = async (): Promise<never> => {
      const response = await send(server, { headers: { Accept: "text/event-stream" }, signal: closing.signal });
      if (!response.ok) throw await refusalOf(response, server);
      if (!isEventStream(response)) throw new Failure("mcp.no_event_stream");
      await readEvents(response, { onEvent });
      throw new Failure("mcp.connection_closed");
    };
    // Nothing may be waiting for the endpoint when the stream ends.
    endpoint.promise.catch(() => {});
    listen().catch((error) => {
      endpoint.reject(error);
      events.closed(error);
    });
    return {
      async send(message) {
        const post = { method: "POST", headers: { "Content-Type": "application/json" }, signal: closing.signal };
        const response = await send(server, { ...post, body: JSON.stringify(message) }, await endpoint.promise);
        if (!response.ok) throw await refusalOf(response, server);
        await response.body?.cancel();
      },
      close: async () => closing.abort(),
    };
  };
}
