import { oneLine } from "../platform/text.ts";
import { VERSION } from "../platform/version.ts";
import type { Endpoint } from "./endpoint.ts";
import { isBusy, ModelFailure, retryAfterHeader } from "./failure.ts";
import { keyHeaders } from "./protocols/protocol.ts";

const USER_AGENT = `deskhand/${VERSION}`;
const HTML = /^\s*(<\?xml[^>]*>\s*|<!--[\s\S]*?-->\s*)*<(!doctype html|html|head|body|title|meta|script|h1)\b/i;

/** A `fetch` for a model's server. It names Deskhand, and refuses a web page in place of an answer. */
export function modelFetch(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const headers = new Headers(init?.headers);
    headers.set("user-agent", `${USER_AGENT} ${headers.get("user-agent") ?? ""}`.trim());
    const response = await send(url, { ...init, headers });
    const page = await webPageIn(response);
    if (page === undefined) return response;
    const title = oneLine(/<title[^>]*>([^<]*)/i.exec(page)?.[1] ?? "", 100);
    const answer = {
      address: new URL(String(url)).host,
      said: title,
      status: response.ok ? undefined : response.status,
    };
    // The proxy in front of a real API also answers these with a page.
    if (response.status === 413) throw new ModelFailure("overflow", "model.overflow", answer);
    const failure = new ModelFailure(isBusy(response.status) ? "transient" : "fatal", "model.web_page", answer);
    failure.retryAfter = retryAfterHeader(response.headers.get("retry-after"));
    throw failure;
  };
}

/** The start of the page, if the answer is one. Its type cannot decide, since some servers call their stream HTML. */
async function webPageIn(response: Response): Promise<string | undefined> {
  if (/event-stream|json/.test(response.headers.get("content-type") ?? "")) return undefined;
  const reader = response.clone().body?.getReader();
  const start = new TextDecoder().decode((await reader?.read())?.value);
  reader?.cancel().catch(() => {});
  if (!HTML.test(start)) return undefined;
  response.body?.cancel().catch(() => {});
  return start;
}

/** Asks the server for something that Deskhand can do without. Gives `undefined` where it has no such answer. */
export async function askServer<T>(
  endpoint: Pick<Endpoint, "protocol" | "apiKey">,
  send: typeof fetch,
  url: string | URL,
  { body, signal }: { body?: object; signal: AbortSignal },
): Promise<T | undefined> {
  const headers = {
    ...keyHeaders(endpoint),
    "user-agent": USER_AGENT,
    ...(body && { "content-type": "application/json" }),
  };
  try {
    const response = await send(url, { signal, headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
    const text = await response.text();
    return response.ok ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
