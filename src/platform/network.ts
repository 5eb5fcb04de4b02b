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

class IdleTimeout extends Failure {}

const MAX_REDIRECTS = 10;
const SECRET_HEADERS = ["authorization", "x-api-key", "cookie"];

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Header names are in lower case. */
type Outgoing = Pick<RequestInit, "method" | "body" | "signal" | "redirect"> & { headers?: Record<string, string> };
export type Send = (address: string | URL, request?: Outgoing) => Promise<IncomingMessage>;

/** `createSend` in the shape of `fetch`. Its first use makes Node load `Response`, which takes some 30 ms. */
export function createFetch(network: NetworkConfig, idleSeconds = 0): typeof fetch {
  const send = createSend(network, idleSeconds);
  return async (address, init = {}) =>
    toResponse(await send(String(address), { ...init, headers: Object.fromEntries(new Headers(init.headers)) }));
}

/**
 * Makes requests that honour proxies and company certificates, and have no timeout but `idleSeconds` of silence.
 * It stands on node:http, because the global `fetch` cannot be given either and compiles a WebAssembly parser at start.
 */
export function createSend(network: NetworkConfig, idleSeconds = 0): Send {
  const agents = new Map<string, Promise<Agent>>();
  const send = async (url: URL, init: Outgoing, headers: Record<string, string>): Promise<IncomingMessage> => {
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
    let url = new URL(address);
    const headers = { ...init.headers };
    for (let hops = 0; ; hops++) {
      const incoming = await send(url, init, headers);
      const { location } = incoming.headers;
      const redirects = location && String(incoming.statusCode).startsWith("3") && init.redirect !== "manual";
      if (!redirects || hops === MAX_REDIRECTS) return incoming;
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

export function headerPairs({ headersDistinct }: IncomingMessage): [name: string, value: string][] {
  return Object.entries(headersDistinct).map(([name, values = []]) => [name, values.join(", ")]);
}

function toResponse(incoming: IncomingMessage): Response {
  const { statusCode: status = 500 } = incoming;
  const headers = headerPairs(incoming);
  if (![204, 205, 304].includes(status))
    return new Response(Readable.toWeb(incoming) as ReadableStream, { status, headers });
  incoming.resume();
  return new Response(null, { status, headers });
}
