import type { Agent, IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { Failure, UsageError } from "./errors.ts";
import { absolutePath } from "./paths.ts";
import { readText } from "./text.ts";

export interface NetworkConfig {
  proxy?: string;
  /** PEM files to trust, beside Node's own list and the system's. */
  certificates: string[];
}

export class IdleTimeout extends Failure {}

const MAX_REDIRECTS = 10;
const SECRET_HEADERS = ["authorization", "x-api-key", "cookie"];

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/**
 * A `fetch` that honours proxies and company certificates, and has no timeout but `idleSeconds` of silence.
 * It stands on node:http, because the global one cannot be given either and compiles a WebAssembly parser at start.
 */
export function createFetch(network: NetworkConfig, idleSeconds = 0): typeof fetch {
  const agents = new Map<string, Promise<Agent>>();
  const send = async (url: URL, init: RequestInit, headers: Record<string, string>): Promise<IncomingMessage> => {
    const agent = agents.get(url.origin) ?? createAgent(url, network);
    agents.set(url.origin, agent);
    const { request } = await import("node:http");
    const options = { method: init.method, headers, signal: init.signal ?? undefined, timeout: idleSeconds * 1000 };
    const outgoing = request(url, { ...options, agent: await agent });
    return new Promise((resolve, reject) => {
      let body: IncomingMessage | undefined;
      outgoing.on("response", (incoming) => {
        body = incoming;
        resolve(incoming);
      });
      outgoing.on("timeout", () =>
        (body ?? outgoing).destroy(new IdleTimeout("platform.idle", { seconds: idleSeconds })),
      );
      outgoing.on("error", reject).end(init.body ?? undefined);
    });
  };
  return async (address, init = {}) => {
    let url = new URL(String(address));
    const headers = Object.fromEntries(new Headers(init.headers));
    for (let hops = 0; ; hops++) {
      const incoming = await send(url, init, headers);
      const { location } = incoming.headers;
      const redirects = location && String(incoming.statusCode).startsWith("3") && init.redirect !== "manual";
      if (!redirects || hops === MAX_REDIRECTS) return toResponse(incoming);
      incoming.resume();
      const next = new URL(location, url);
      if (next.origin !== url.origin) for (const name of SECRET_HEADERS) delete headers[name];
      url = next;
    }
  };
}

async function createAgent(url: URL, { proxy, certificates }: NetworkConfig): Promise<Agent> {
  const configured = proxy ? { http_proxy: proxy, https_proxy: proxy } : {};
  const options = { keepAlive: true, proxyEnv: isLoopback(url) ? undefined : { ...process.env, ...configured } };
  if (url.protocol === "http:") return new (await import("node:http")).Agent(options);
  const [https, tls] = await Promise.all([import("node:https"), import("node:tls")]);
  const ca = [...tls.getCACertificates("default"), ...tls.getCACertificates("system"), ...certificates.map(readPem)];
  return new https.Agent({ ...options, secureContext: tls.createSecureContext({ ca: [...new Set(ca)] }) });
}

function readPem(path: string): string {
  try {
    const text = readText(absolutePath(".", path));
    if (text.includes("-----BEGIN")) return text;
    throw new Failure("platform.not_pem");
  } catch (error) {
    throw new UsageError("platform.bad_certificate", { path, cause: error as Error });
  }
}

function toResponse(incoming: IncomingMessage): Response {
  const { statusCode: status = 500, headersDistinct } = incoming;
  const headers = Object.entries(headersDistinct).map(([name, values = []]): [string, string] => [
    name,
    values.join(", "),
  ]);
  if (![204, 205, 304].includes(status))
    return new Response(Readable.toWeb(incoming) as ReadableStream, { status, headers });
  incoming.resume();
  return new Response(null, { status, headers });
}
