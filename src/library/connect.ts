// Starts the process behind one agent, desktop or flow, and ends it.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { Channel, type Handlers, type Message } from "./channel.ts";
import { libraryError, type PlainError } from "./error.ts";
import type { CallOptions, Closable, CommonOptions } from "./options.ts";

/** Time for a command to record its changes and for servers to end, which have limits of their own. */
const CLOSE_MS = 30_000;
const MAX_MEGABYTES = 32;
const KEPT_ERROR_OUTPUT = 2000;

export interface Engine<Opened> {
  opened: Opened;
  call<T>(name: string, input?: unknown, options?: CallOptions): Promise<T>;
  closable: Closable;
}

function startProcess({ env }: CommonOptions) {
  const require = createRequire(import.meta.url);
  const node: string | undefined = require("deskhand/bin/node.cjs").findNode();
  if (!node) throw libraryError("library.no_node", { version: process.versions.node });
  return spawn(node, [require.resolve("deskhand/bin/source.mjs"), "--library"], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    windowsHide: true,
    // What Ctrl+C means is for the user's program to say.
    detached: process.platform !== "win32",
  });
}

function describe(error: unknown): PlainError {
  return { code: "library.callback_failed", data: {}, message: error instanceof Error ? error.message : String(error) };
}

/** What a listener throws is the program's own fault, and surfaces as it would from an event emitter. */
export function listener<T>(hear: ((value: T) => void) | undefined): (value: T) => void {
  return (value) => queueMicrotask(() => hear?.(value));
}

export async function connect<Opened>(
  kind: "agent" | "desktop" | "flow",
  { signal, onQuestion, env, ...options }: CommonOptions,
  handlers: Handlers = {},
): Promise<Engine<Opened>> {
  signal?.throwIfAborted();
  const child = startProcess({ env });
  const send = (message: Message): void => {
    if (Buffer.byteLength(JSON.stringify(message)) > MAX_MEGABYTES * 2 ** 20) {
      throw libraryError("library.too_large", { megabytes: MAX_MEGABYTES });
    }
    // A message that cannot be sent is explained by the exit that follows.
    child.send(message, () => {});
  };
  const question: Handlers[string] = (asked, signal) => onQuestion?.(asked, { signal });
  const channel = new Channel(send, { ...handlers, question }, describe);
  child.on("message", (message: Message) => channel.receive(message));
  let output = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    output = (output + text).slice(-KEPT_ERROR_OUTPUT);
  });
  const exited = new Promise<void>((resolve) => {
    const end = (cause: string): void => resolve(channel.end(libraryError("library.crashed", { cause, output })));
    child.on("error", (error) => end(error.message));
    // What it wrote last may come after the exit.
    child.on("exit", (code, signal) => setImmediate(() => end(signal ?? `exit code ${code}`)));
  });

  // It keeps the program alive only while that waits for it. If the program ends first, it closes by itself.
  let waits = 0;
  (child.stderr as Socket | null)?.unref();
  async function holding<T>(work: Promise<T>): Promise<T> {
    waits++;
    for (const handle of [child, child.channel]) handle?.ref();
    try {
      return await work;
    } finally {
      if (--waits === 0) for (const handle of [child, child.channel]) handle?.unref();
    }
  }
  const call = <T>(name: string, input?: unknown, { signal }: CallOptions = {}): Promise<T> =>
    holding(channel.call<T>(name, input, signal));

  async function close(): Promise<void> {
    channel.end(libraryError("library.closed"));
    if (child.connected) child.disconnect();
    const timer = setTimeout(() => child.kill("SIGKILL"), CLOSE_MS);
    await holding(exited).finally(() => clearTimeout(timer));
  }

  try {
    const request = { kind, options, isAttended: onQuestion !== undefined };
    const { opened, warnings } = await call<{ opened: Opened; warnings: string[] }>("open", request, { signal });
    signal?.throwIfAborted();
    return { opened, call, closable: { warnings, close, [Symbol.asyncDispose]: close } };
  } catch (error) {
    await close();
    throw error;
  }
}
