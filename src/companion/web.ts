// The board's HTTP and WebSocket server: it checks each request, then passes it to its route.

import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { WebSocketServer } from "ws";
import * as z from "zod";
import { problemOf } from "../config/problem.ts";
import { ENGLISH, type Wording, wordingOn } from "../kanban/wording.ts";
import type { Coded } from "../messages/index.ts";
import { languageOn, translationOn } from "../messages/telling.ts";
import { readAsset } from "../platform/assets.ts";
import { codeOf, Failure, messageOf } from "../platform/errors.ts";
import { logError } from "./log.ts";
import { LOCALE_HEADER } from "./page-header.ts";
import { PAGE, pageScript } from "./page-script.ts";

const MOST_BODY_BYTES = 256 * 1024;
const MOST_BACKLOG_BYTES = 4 << 20;
const TICKET_MS = 120_000;
const HEADERS = {
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "content-security-policy":
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
};

/**
 * Keyed like "GET board" for /api/board. A GET is given its query, a POST its body, and the result is sent as JSON.
 * The wording is English for all but the page.
 */
export type Routes = Record<string, (input: unknown, wording: Wording) => unknown>;

export interface WebOptions {
  token: string;
  /** Tried in turn, before a free one. */
  ports: number[];
  routes: Routes;
  onViewers(count: number): void;
}

export interface BoardServer {
  port: number;
  url: string;
  /** An address that works once. It is for a browser's command line, which other users of the machine can read. */
  ticketUrl(): string;
  viewers(): number;
  broadcast(message: object): void;
  close(): void;
}

type Content = [type: string, body: string | Buffer];

/** A request that is answered with this HTTP status. */
class Refusal extends Failure {
  readonly status: number;

  constructor(status: number, ...coded: Coded) {
    super(...coded);
    this.status = status;
  }
}

export async function serveBoard({ token, ports, routes, onViewers }: WebOptions): Promise<BoardServer> {
  const tickets = new Set<string>();
  const server = createServer(async (request, response) => {
    try {
      const url = admit(request);
      if (tickets.delete(url.searchParams.get("ticket") ?? "")) {
        url.searchParams.delete("ticket");
        url.searchParams.set("token", token);
        response.writeHead(303, { ...HEADERS, location: `/${url.search}` }).end();
      } else {
        send(response, 200, ...(await answer(request, url, token, routes)));
      }
    } catch (error) {
      send(response, statusOf(error), ...errorContent(request, error));
    }
  });
  let sockets: WebSocketServer | undefined;
  const viewers = () => sockets?.clients.size ?? 0;
  server.on("upgrade", async (request, socket, head) => {
    socket.on("error", () => {});
    try {
      requireToken(request, admit(request), token);
    } catch (error) {
      return void socket.end(`HTTP/1.1 ${statusOf(error)} Refused\r\nConnection: close\r\n\r\n`);
    }
    const ws = await import("ws");
    sockets ??= new ws.WebSocketServer({ noServer: true, maxPayload: 1024 });
    sockets.handleUpgrade(request, socket, head, (viewer) => {
      viewer.on("error", () => {}).on("close", () => onViewers(viewers()));
      onViewers(viewers());
    });
  });
  const port = await listen(server, ports);
  return {
    port,
    url: `http://127.0.0.1:${port}/?token=${token}`,
    ticketUrl() {
      const ticket = randomBytes(24).toString("base64url");
      tickets.add(ticket);
      setTimeout(() => tickets.delete(ticket), TICKET_MS).unref();
      return `http://127.0.0.1:${port}/?ticket=${ticket}`;
    },
    viewers,
    broadcast(message) {
      for (const viewer of sockets?.clients ?? []) {
        // A client that cannot keep up is dropped. It reconnects and reads the board afresh.
        if (viewer.bufferedAmount > MOST_BACKLOG_BYTES) viewer.terminate();
        else viewer.send(JSON.stringify(message));
      }
    },
    close() {
      for (const viewer of sockets?.clients ?? []) viewer.terminate();
      server.close().closeAllConnections();
    },
  };
}

/** Windows answers EACCES for the ports that Hyper-V has reserved. */
async function listen(server: Server, [port = 0, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === 0 || !["EADDRINUSE", "EACCES"].includes(codeOf(error) ?? "")) throw error;
    return listen(server, others);
  }
}

async function answer(request: IncomingMessage, url: URL, token: string, routes: Routes): Promise<Content> {
  // The script and the styles hold nothing private, and the browser fetches them without the token.
  if (url.pathname === "/main.js") return ["text/javascript", await pageScript(languageOn("screen"))];
  if (url.pathname === "/style.css") return ["text/css", readAsset(`${PAGE}/style.css`)];
  requireToken(request, url, token);
  if (url.pathname === "/")
    return ["text/html", String(readAsset(`${PAGE}/index.html`)).replace('lang="en"', `lang="${locale()}"`)];
  const route = routes[`${request.method} ${url.pathname.replace(/^\/api\//, "")}`];
  if (!route) throw new Refusal(404, "board.no_page");
  const input = request.method === "GET" ? Object.fromEntries(url.searchParams) : await readBody(request);
  return ["application/json", JSON.stringify(await route(input, wordingFor(request)))];
}

function locale(): string {
  return translationOn("screen")?.locale ?? "en";
}

/** A person reads what the page asks for, and what a browser shows in its place. */
function wordingFor({ headers, url }: IncomingMessage): Wording {
  const isForPerson = url?.startsWith("/api/")
    ? headers[LOCALE_HEADER] === locale()
    : headers.accept?.includes("text/html");
  return isForPerson ? wordingOn("screen") : ENGLISH;
}

/** Checks Host and Origin against a fixed list. Comparing them with each other would let DNS rebinding through. */
function admit({ headers, socket, url = "/" }: IncomingMessage): URL {
  const hosts = ["127.0.0.1", "localhost"].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host?.toLowerCase() ?? ""))
    throw new Refusal(403, "board.wrong_host", { host: `127.0.0.1:${socket.localPort}` });
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`)) {
    throw new Refusal(403, "board.foreign_origin");
  }
  const parsed = URL.parse(url, `http://${hosts[0]}`);
  if (!parsed) throw new Refusal(400, "board.bad_address");
  return parsed;
}

function requireToken({ headers }: IncomingMessage, url: URL, token: string): void {
  const given = headers.authorization?.replace(/^Bearer /, "") ?? url.searchParams.get("token") ?? "";
  const digest = (text: string) => createHash("sha256").update(text).digest();
  if (timingSafeEqual(digest(given), digest(token))) return;
  throw new Refusal(401, "board.bad_token");
}

async function readBody(request: IncomingMessage): Promise<unknown> {
  const { "content-type": type = "", "content-length": length } = request.headers;
  if (!/^application\/json\b/i.test(type)) throw new Refusal(415, "board.wrong_content_type");
  if (length === undefined) throw new Refusal(411, "board.no_content_length");
  if (Number(length) > MOST_BODY_BYTES) throw new Refusal(413, "board.body_too_large", { bytes: MOST_BODY_BYTES });
  return json(request).catch(() => Promise.reject(new Refusal(400, "board.body_not_json")));
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (error instanceof Failure || error instanceof z.ZodError) return 400;
  logError(error);
  return 500;
}

/** The API gives a failure's `code` and `data` beside its sentence. */
function errorContent(request: IncomingMessage, error: unknown): Content {
  const { tell } = wordingFor(request);
  const told = (issue: z.core.$ZodIssue) => ({ ...issue, message: tell(problemOf(issue)) });
  const message =
    error instanceof z.ZodError ? z.prettifyError({ issues: error.issues.map(told) }) : tell(messageOf(error));
  if (!request.url?.startsWith("/api/")) return ["text/plain", message];
  return ["application/json", JSON.stringify({ error: message, ...(error instanceof Failure && error.toJSON()) })];
}

function send(response: ServerResponse, status: number, ...[type, body]: Content): void {
  response
    .writeHead(status, { ...HEADERS, [LOCALE_HEADER]: locale(), "content-type": `${type}; charset=utf-8` })
    .end(body);
}
