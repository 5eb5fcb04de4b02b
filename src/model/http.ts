import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { headerPairs, type Send } from "../platform/network.ts";
import { oneLine } from "../platform/text.ts";
import { VERSION } from "../platform/version.ts";
import type { Endpoint } from "./endpoint.ts";
import { isBusy, ModelFailure, retryAfterHeader } from "./failure.ts";
import { keyHeaders } from "./protocols/protocol.ts";

const USER_AGENT = `deskhand/${VERSION}`;
const HTML = /^\s*(<\?xml[^>]*>\s*|<!--[\s\S]*?-->\s*)*<(!doctype html|html|head|body|title|meta|script|h1)\b/i;

/** All that the protocols' libraries read of a `Response`. To load the real class would add a fifth to each start. */
interface Answer extends Pick<Response, "ok" | "status" | "statusText"> {
  headers: Map<string, string>;
  body: ReadableStream<Uint8Array>;
}

/** The `fetch` that a protocol's library is given. It names Deskhand, and refuses a web page in place of an answer. */
export function modelFetch(send: Send): typeof fetch {
  return async (url, init) => {
    const given = init?.headers as Record<string, string>;
    const headers = { ...given, "user-agent": `${USER_AGENT} ${given["user-agent"]}` };
    const incoming = await send(String(url), { ...init, headers });
    const status = incoming.statusCode ?? 500;
    const answer: Answer = {
      ok: isSuccess(status),
      status,
      statusText: "",
      headers: new Map(headerPairs(incoming)),
      body: Readable.toWeb(incoming) as Answer["body"],
    };
    const page = await webPageIn(answer);
    if (page !== undefined) throw webPageFailure(page, answer, new URL(String(url)).host);
    return answer as unknown as Response;
  };
}

function isSuccess(status = 500): boolean {
  return status >= 200 && status < 300;
}

/** The start of the page, if the answer is one. Its type cannot decide, since some servers call their stream HTML. */
async function webPageIn(answer: Answer): Promise<string | undefined> {
  if (/event-stream|json/.test(answer.headers.get("content-type") ?? "")) return undefined;
  const [copy, body] = answer.body.tee();
  answer.body = body;
  const reader = copy.getReader();
  const start = new TextDecoder().decode((await reader.read()).value);
  reader.cancel().catch(() => {});
  if (!HTML.test(start)) return undefined;
  body.cancel().catch(() => {});
  return start;
}

function webPageFailure(page: string, { ok, status, headers }: Answer, address: string): ModelFailure {
  const title = oneLine(/<title[^>]*>([^<]*)/i.exec(page)?.[1] ?? "", 100);
  const facts = { address, said: title, status: ok ? undefined : status };
  // The proxy in front of a real API also answers these with a page.
  if (status === 413) return new ModelFailure("overflow", "model.overflow", facts);
  const failure = new ModelFailure(isBusy(status) ? "transient" : "fatal", "model.web_page", facts);
  failure.retryAfter = retryAfterHeader(headers.get("retry-after"));
  return failure;
}

/** Asks the server for something that Deskhand can do without. Gives `undefined` where it has no such answer. */
export async function askServer<T>(
  endpoint: Pick<Endpoint, "protocol" | "apiKey">,
  send: Send,
  url: string | URL,
  { body, signal }: { body?: object; signal: AbortSignal },
): Promise<T | undefined> {
  const headers = {
    ...keyHeaders(endpoint),
    "user-agent": USER_AGENT,
    ...(body && { "content-type": "application/json" }),
  };
  try {
    const incoming = await send(url, { signal, headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
    // A refusal is read to its end too, so that the next request can use the same connection.
    const answer = await text(incoming);
    return isSuccess(incoming.statusCode) ? JSON.parse(answer) : undefined;
  } catch {
    return undefined;
  }
}
