// The WebSocket, and the hooks that keep a view in step with it.
import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf, type Query, queryString, request, token } from "./server.ts";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;

export type Connection = { state: "connecting" | "live" } | { state: "lost"; retryAt: number; retry(): void };

const listeners = new Set<() => void>();

function announceChange(): void {
  for (const listener of listeners) listener();
}

/** Holds the page's one connection. */
export function useConnection(): Connection {
  const [connection, setConnection] = useState<Connection>({ state: "connecting" });
  useLayoutEffect(() => {
    let delay = FIRST_RETRY_MS;
    let timer: number | undefined;
    const connect = () => {
      if (timer !== undefined) clearTimeout(timer);
      timer = undefined;
      const socket = new WebSocket(`ws://${location.host}/?${queryString({ token })}`);
      socket.onmessage = announceChange;
      socket.onopen = () => {
        delay = FIRST_RETRY_MS;
        setConnection({ state: "live" });
        // Nothing is replayed, so whatever happened in the meantime is read afresh.
        announceChange();
      };
      socket.onclose = () => {
        timer = window.setTimeout(connect, delay);
        setConnection({ state: "lost", retryAt: Date.now() + delay, retry: () => timer !== undefined && connect() });
        delay = Math.min(delay * 2, LAST_RETRY_MS);
      };
    };
    connect();
  }, []);
  return connection;
}

/** Has every view read again at this interval, for as long as the component is shown. */
export function usePolling(milliseconds: number): void {
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || announceChange(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
}

/** What a route answers, read again after every change. The last answer stays while the next is on its way. */
export function useLive<Data>(route: string, query: Query, restMs = 0): { data?: Data; error?: string } {
  const [result, setResult] = useState<{ data?: Data; error?: string }>({});
  const path = `${route}?${queryString(query)}`;
  useLayoutEffect(() => {
    let stale = false;
    let loading = false;
    let wanted = true;
    const load = async () => {
      stale = true;
      if (loading) return;
      for (loading = true; stale && wanted; ) {
        stale = false;
        const started = performance.now();
        await request<Data>(path).then(
          (data) => wanted && setResult({ data }),
          (error) => wanted && setResult(({ data }) => ({ data, error: messageOf(error) })),
        );
        // Pause for as long as the read took, so that the page uses at most half of the server's time.
        await new Promise((resume) => setTimeout(resume, Math.max(restMs, performance.now() - started)));
      }
      loading = false;
    };
    void load();
    listeners.add(load);
    return () => {
      wanted = false;
      listeners.delete(load);
    };
  }, [path, restMs]);
  return result;
}
