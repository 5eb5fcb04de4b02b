// Gets a page without a browser, under the same rules for sites.

import type { IncomingMessage } from "node:http";
import { MIMEType } from "node:util";
import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { createSend } from "../../src/platform/network.ts";
import { decodeText } from "../../src/platform/text.ts";
import { VERSION } from "../../src/platform/version.ts";
import { refuseIfDenied } from "../../src/policy/authorize.ts";
import { offsetArgument, paged } from "../kit/paging.ts";
import { type CallContext, defineTool } from "../kit/tool.ts";
import { addressOf, judgeSite, siteOf } from "./sites.ts";

const MAX_REDIRECTS = 10;
const MAX_MEGABYTES = 5;
const TEXT = /^text\/|[/+](json|xml|yaml|javascript)$/;
const HEADERS = {
  accept: "text/markdown, text/html, text/*, */*;q=0.5",
  "accept-encoding": "identity",
  "user-agent": `Deskhand/${VERSION}`,
};

export const fetchTool = defineTool({
  name: "fetch",
  description: "Gets a web page as Markdown, without a browser. Its scripts do not run.",
  group: "execute",
  kind: "browse",
  authorizes: true,
  input: z.object({ url: z.string().min(1).max(8000), offset: offsetArgument }),
  async run({ url: given, offset }, context) {
    const send = createSend(context.config.network);
    const allowed = new Set<string>();
    let url = addressOf(given, context.project);
    const failing = (cause: Error): never => {
      throw new Failure("browser.fetch_failed", { address: url.href, cause });
    };
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      await authorizeSite(url, allowed, context);
      const signal = AbortSignal.any([context.signal, AbortSignal.timeout(context.config.browser.timeout * 3000)]);
      const response = await send(url, { headers: HEADERS, redirect: "manual", signal }).catch(failing);
      const { statusCode: status = 0, headers } = response;
      if (status >= 300 && status < 400 && headers.location) {
        response.destroy();
        url =
          URL.parse(headers.location, url) ??
          failing(new Failure("browser.bad_address", { address: headers.location }));
        continue;
      }
      const text = await textOf(response, url)
        .catch(failing)
        .finally(() => response.destroy());
      const heading = status >= 400 ? `HTTP status ${status}: ${url.href}` : url.href;
      return {
        text: `${heading}\n${paged(text || "The page has no text. It may need browser__open.", offset)}`,
        isError: status >= 400,
      };
    }
    return failing(new Failure("browser.too_many_redirects", { limit: MAX_REDIRECTS }));
  },
});

/** A redirect can lead anywhere, so each address is judged. What `open` is denied cannot be fetched either. */
async function authorizeSite(url: URL, allowed: Set<string>, context: CallContext): Promise<void> {
  if (!/^https?:$/.test(url.protocol)) throw new Failure("browser.fetch_local_file");
  const opening = judgeSite(url, "open", "execute", context.policy);
  refuseIfDenied({ server: "browser", tool: "open", group: "execute", subjects: [opening.subject] }, context.policy);
  const { subject, verdict } = judgeSite(url, "fetch", "execute", context.policy);
  if (verdict !== "deny" && (allowed.has(url.host) || opening.verdict === "allow")) return context.markAuthorized();
  const describe = () => ({
    title: sentence("browser.ask_fetch", { site: siteOf(url) }),
    preview: url.href,
    format: "text" as const,
  });
  await context.authorize({ subjects: [subject], describe });
  allowed.add(url.host);
}

async function textOf(response: IncomingMessage, url: URL): Promise<string> {
  const { essence: type, params } = new MIMEType(response.headers["content-type"] || "text/html");
  if (!TEXT.test(type)) throw new Failure("browser.not_text", { type });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_MEGABYTES * 1e6) throw new Failure("browser.page_too_large", { megabytes: MAX_MEGABYTES });
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const declared =
    params.get("charset") ?? /<meta[^>]+charset=["']?([\w-]+)/i.exec(bytes.toString("latin1", 0, 2048))?.[1];
  const text = decodeText(bytes, normalizeEncoding(declared ?? "") ?? undefined);
  return type.includes("html") ? (await import("./markdown.ts")).markdownOf(text, url) : text;
}
