// The person's part of a sign-in: a page in their browser, which ends by sending it to a port of this computer.

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { t } from "../../messages/telling.ts";
import { Failure } from "../../platform/errors.ts";

const WAIT_MINUTES = 10;
const PATH = "/callback";

export interface Browser {
  /**
   * Takes the person to `page`. A browser on another computer cannot reach our port, so the address that it ended at
   * may be given to `finish`, which says whether that is this sign-in's.
   */
  open(page: URL, finish: (address: string) => boolean): void | Promise<void>;
  signal?: AbortSignal;
}

export interface CallbackListener extends Disposable {
  redirectUri: string;
  /** Gives the query that the sign-in ended with. */
  visit(page: URL, browser: Browser): Promise<URLSearchParams>;
}

/** Listens at `fixedPort`, or else where it did for `earlierUri` if that is free, or else at any port. */
export async function listenForCallback(
  state: string,
  fixedPort?: number,
  earlierUri?: string,
): Promise<CallbackListener> {
  const answer = Promise.withResolvers<URLSearchParams>();
  const finish = (address: string): boolean => {
    const query = URL.parse(address.trim(), "http://127.0.0.1")?.searchParams;
    if (query?.get("state") !== state || !(query.has("code") || query.has("error"))) return false;
    answer.resolve(query);
    return true;
  };
  const server = createServer(({ url = "" }, response) => {
    const isOurs = finish(url);
    response.writeHead(isOurs ? 200 : 400, { "Content-Type": "text/plain; charset=utf-8", Connection: "close" });
    response.end(t(isOurs ? "mcp.oauth_page_done" : "mcp.oauth_page_unknown"));
  });
  await listen(server, fixedPort ?? Number(earlierUri ? new URL(earlierUri).port : 0)).catch((cause) => {
    if (fixedPort) throw new Failure("mcp.oauth_port_taken", { port: fixedPort, cause });
    return listen(server, 0);
  });
  // Claude Code's entries have a fixed port, and their clients are registered with this name.
  const host = fixedPort ? "localhost" : "127.0.0.1";
  return {
    redirectUri: `http://${host}:${(server.address() as AddressInfo).port}${PATH}`,
    async visit(page, { open, signal }) {
      signal?.throwIfAborted();
      const giveUp = (): void => answer.reject(new Failure("mcp.oauth_timed_out", { minutes: WAIT_MINUTES }));
      const abort = (): void => answer.reject(signal?.reason);
      const timer = setTimeout(giveUp, WAIT_MINUTES * 60_000);
      signal?.addEventListener("abort", abort);
      try {
        return (await Promise.all([answer.promise, open(page, finish)]))[0];
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      }
    },
    [Symbol.dispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, "127.0.0.1"), "listening");
}
