// Finding, starting and calling the background process. The process itself is src/companion/daemon.ts.
import { execFile } from "node:child_process";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { type Coded, isCode } from "../messages/index.ts";
import { Failure, unlessMissing } from "./errors.ts";
import { ensureFolder, homeFolder } from "./home.ts";
import { tryLock } from "./lock.ts";
import { isAlive } from "./processes.ts";
import { selfCommand } from "./self.ts";
import { readStored, writeStored } from "./stored.ts";
import { readText } from "./text.ts";

const VERSION = 1;
const PATIENCE_MS = 60_000;
const POLL_MS = 40;

/** The port and token outlast the process, so that an open page finds the next one. */
export interface DaemonAddress {
  pid?: number;
  port: number;
  token: string;
}

export interface DaemonStatus {
  pid: number;
  /** The board's address, with its token. */
  url: string;
  /** False if it exits once it has no jobs, pet or viewers. */
  stays: boolean;
  viewers: number;
  pet: boolean;
}

export function daemonFile(kind: "json" | "lock" | "log", home = homeFolder()): string {
  return join(home, `daemon.${kind}`);
}

export function readAddress(home?: string): DaemonAddress | undefined {
  return readStored<DaemonAddress>(daemonFile("json", home), VERSION);
}

export function writeAddress(home: string, address: DaemonAddress): void {
  writeStored(daemonFile("json", home), VERSION, address);
}

export function daemonStatus(): Promise<DaemonStatus | undefined> {
  return call("status", {});
}

/** Starts the background process if it is not running, and has it look for new jobs. */
export async function ensureDaemon({ stay = false } = {}): Promise<DaemonStatus> {
  const wake = () => call<DaemonStatus>("wake", { stay });
  const running = await wake();
  if (running) return running;
  const pid = await launch();
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    // Ours may have exited because another won the race, so the answer counts before the death does.
    const alive = isAlive(pid);
    const status = await wake();
    if (status) return status;
    if (!alive) break;
  }
  const log = unlessMissing(() => readText(daemonFile("log"))) ?? "";
  const said = log.split(`[${pid}] `).slice(1).at(-1)?.trim();
  throw new Failure("platform.daemon_did_not_start", { said });
}

export async function askDaemon<Reply = unknown>(what: string, body: object): Promise<Reply> {
  await ensureDaemon();
  const reply = await call<Reply>(what, body);
  if (reply === undefined) throw new Failure("platform.daemon_stopped", { log: daemonFile("log") });
  return reply;
}

/** Resolves once it has let go of its files. False if it was not running. */
export async function stopDaemon(): Promise<boolean> {
  const stopping = await call<DaemonStatus>("stop", {});
  if (!stopping) return false;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const release = tryLock(daemonFile("lock"));
    release?.();
    const successor = readAddress()?.pid ?? stopping.pid;
    if (release || successor !== stopping.pid) return true;
  }
  throw new Failure("platform.daemon_still_stopping", { pid: stopping.pid, log: daemonFile("log") });
}

/** Goes through a process that exits at once, so that whoever ends our tree finds no trace of the daemon in it. */
async function launch(): Promise<number> {
  const { command, args } = selfCommand(["daemon", "detach"]);
  const env = { ...process.env, DESKHAND_HOME: ensureFolder(homeFolder()) };
  return Number((await promisify(execFile)(command, args, { env, windowsHide: true })).stdout);
}

/** Undefined if nothing of ours answers. It is not `fetch`, which may be set to go through a proxy. */
async function call<Reply>(what: string, body: object): Promise<Reply | undefined> {
  const address = readAddress();
  if (!address?.pid || !isAlive(address.pid)) return undefined;
  const options = {
    host: "127.0.0.1",
    port: address.port,
    path: `/api/${what}`,
    method: "POST",
    agent: false,
    headers: { authorization: `Bearer ${address.token}`, "content-type": "application/json" },
    signal: AbortSignal.timeout(PATIENCE_MS / 2),
  };
  const reply = await new Promise<{ status?: number; body: string }>((resolve, reject) => {
    request(options, (response) =>
      text(response).then((body) => resolve({ status: response.statusCode, body }), reject),
    )
      .on("error", reject)
      .end(JSON.stringify(body));
  })
    .then(({ status, body }) => ({ status, value: JSON.parse(body) }))
    .catch(() => undefined);
  if (reply?.status === 200) return reply.value;
  if (reply?.status !== 400 && reply?.status !== 500) return undefined;
  const { code, data, error } = reply.value;
  // An unexpected error has no code, and a process of another version may have codes that this one lacks.
  if (!isCode(code)) throw new Failure("platform.daemon_refused", { reason: error });
  throw new Failure(...([code, data] as Coded));
}
