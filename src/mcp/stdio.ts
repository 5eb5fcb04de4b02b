import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, Failure } from "../platform/errors.ts";
import { type ProcessTree, spawnTree } from "../platform/processes.ts";
import { decodeText, isBetweenCharacters } from "../platform/text.ts";
import { lineSplitter, parseMessages } from "./framing.ts";
import { MAX_MESSAGE_BYTES } from "./limits.ts";
import type { OpenTransport } from "./types.ts";

export interface StdioServer {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** One of ours: it ends its own children when its input closes, and may start the background process. */
  tidy?: boolean;
}

const TAIL_LINES = 20;
const TAIL_BYTES = 8192;
const GRACE_MS = 2000;
const DRAIN_MS = 500;

export function stdioTransport(server: StdioServer): OpenTransport {
  return transportTo(() => start(server));
}

/** Starts the server at once, for a client that connects later. The first connection takes that process if it lives. */
export function startedAhead(server: StdioServer): OpenTransport {
  let early: Promise<ProcessTree | undefined> | undefined = start(server).then(
    (tree) => {
      tree.child.on("error", () => {}); // A second start meets the same fault, and reports it.
      return tree;
    },
    () => undefined,
  );
  return transportTo(async () => {
    const tree = await early;
    early = undefined;
    return tree?.child.pid && tree.child.exitCode === null && !tree.child.signalCode ? tree : start(server);
  });
}

function transportTo(running: () => Promise<ProcessTree>): OpenTransport {
  return async (events) => {
    const tree = await running();
    const { child } = tree;
    const { stdin, stdout, stderr } = child as ChildProcessWithoutNullStreams;
    const tail = outputTail();
    const fail = (error: Error): void => {
      events.closed(error);
      tree.kill();
    };
    const split = lineSplitter(MAX_MESSAGE_BYTES, (line) => {
      const messages = parseMessages(line);
      if (messages.length === 0) tail.add(Buffer.from(`${line}\n`));
      for (const message of messages) events.message(message);
    });
    stdout.on("data", (chunk: Buffer) => {
      try {
        split(chunk);
      } catch (error) {
        fail(error as Error);
      }
    });
    stderr.on("data", tail.add);
    stdin.on("error", () => {}); // The exit that follows says more than EPIPE does.
    child.once("error", events.closed);

    // The child may be only a launcher, such as npx. The pipes close when the server behind it has ended too.
    const drained = new Promise((resolve) => child.once("close", resolve));
    const exited = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
    let closing = false;
    child.once("exit", async (code, signal) => {
      if (closing) return;
      tree.kill();
      await happensWithin(DRAIN_MS, drained);
      fail(signal ? new Failure("mcp.killed", { signal }) : new Failure("mcp.exited", { exitCode: Number(code) }));
    });
    stdout.once("end", async () => {
      if (!(await happensWithin(GRACE_MS, exited)) && !closing) fail(new Failure("mcp.output_closed"));
    });
    return {
      diagnostics: tail.text,
      async send(message) {
        const line = `${JSON.stringify(message)}\n`;
        if (Buffer.byteLength(line) > MAX_MESSAGE_BYTES)
          throw new Failure("mcp.request_too_long", { limit: MAX_MESSAGE_BYTES });
        stdin.write(line);
      },
      async close() {
        closing = true;
        stdin.end();
        if (!(await happensWithin(GRACE_MS, exited))) {
          askToEnd(child);
          await happensWithin(GRACE_MS, drained);
        }
        tree.kill();
      },
    };
  };
}

function happensWithin(milliseconds: number, event: Promise<unknown>): Promise<boolean> {
  return Promise.race([event.then(() => true), sleep(milliseconds, false, { ref: false })]);
}

/** Signals the child's process group. Windows has neither groups nor a polite signal, and ends the child. */
function askToEnd({ pid = Number.NaN }: ChildProcess): void {
  try {
    process.kill(process.platform === "win32" ? pid : -pid, "SIGTERM");
  } catch {
    // It ended first.
  }
}

/** The last lines of what a server writes beside the protocol. */
function outputTail(): { add(bytes: Buffer): void; text(): string } {
  let tail = Buffer.alloc(0);
  return {
    add(bytes) {
      tail = Buffer.concat([tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    },
    text() {
      // The cut may have split a character.
      const whole = tail.length < TAIL_BYTES ? tail : tail.subarray(tail.findIndex(isBetweenCharacters) + 1);
      return decodeText(whole).trim().split("\n").slice(-TAIL_LINES).join("\n");
    },
  };
}

async function start({ command, args, env, cwd, tidy }: StdioServer): Promise<ProcessTree> {
  if (tidy) {
    // In a session of its own, so that the terminal's Ctrl+C reaches the agent alone.
    const child = spawn(command, args, { env, cwd, windowsHide: true, detached: process.platform !== "win32" });
    return { child, kill: () => child.kill("SIGKILL") };
  }
  try {
    return await spawnTree(command, args, { env, cwd });
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new Failure("mcp.program_not_found", { command });
    throw new Failure("mcp.not_started", { command, cause: error as Error });
  }
}
