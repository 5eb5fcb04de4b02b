// The packaged session in a pseudo-terminal: how soon it takes keys, and how soon it echoes one after a long day.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { stringify } from "yaml";
import { call, startModel } from "../test/support/model.ts";
import { builtExecutable } from "../test/support/package.ts";
import { openSandbox } from "../test/support/sandbox.ts";
import { ctrl, KEY, openTerminal } from "../test/support/terminal.ts";

const options = { starts: { type: "string", default: "21" }, messages: { type: "string", default: "2000" } } as const;
const { values } = parseArgs({ options });
const command = { command: await builtExecutable("linux"), args: [] };
const KEYS = 200;
const REPLY =
  "The **loop** in `notes.txt` ends early:\n\n```js\nfor (const a of b) use(a);\n```\n\n- 第一点\n- second\n\n";

let streaming = false;
const model = await startModel(({ request, n, last }) => {
  const { messages } = request;
  // Keeping every request would make this process, and so its clock, slow.
  request.messages = [];
  if (last === "stream") return { raw: streamReply };
  if (messages.at(-1).role === "user") return call("files__read", { path: "notes.txt", limit: n });
  return `${REPLY}Done${n / 2}.`;
});

async function streamReply(response): Promise<void> {
  for (let at = 0; streaming; at = (at + 4) % REPLY.length) {
    response.write(
      `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: REPLY.slice(at, at + 4) } }] })}\n\n`,
    );
    await sleep(10);
  }
  response.end('data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n');
}

/** Resolves as soon as the bytes come, where the support's own waits poll. */
async function written(terminal, text: string): Promise<void> {
  const signal = AbortSignal.timeout(60_000);
  while (!terminal.raw.includes(text)) await once(terminal.child.stdout, "data", { signal });
  terminal.raw = "";
}

async function echo(terminal, key: string): Promise<number> {
  terminal.raw = "";
  const start = performance.now();
  terminal.press(key);
  await written(terminal, key);
  return performance.now() - start;
}

async function timeStart(): Promise<number> {
  const start = performance.now();
  const terminal = openTerminal(box, [], { command });
  // The prompt turns bracketed paste on together with raw mode, so the echo that follows is not the kernel's.
  await written(terminal, "\x1b[?2004h");
  await echo(terminal, "Ω");
  const time = performance.now() - start;
  await terminal.sees("scripted");
  terminal.press(ctrl("u") + ctrl("d"));
  await terminal.exited;
  return time;
}

/** Each key is a character that is not on the screen yet. */
async function timeKeys(terminal): Promise<number[]> {
  const times = [];
  for (let index = 0; index < KEYS; index++) {
    times.push(await echo(terminal, String.fromCharCode(0x5000 + index)));
    await sleep(30);
  }
  terminal.press(ctrl("u"));
  await terminal.sees("Ask anything");
  return times;
}

function residentMegabytes(terminal): number {
  return Math.round(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${terminal.pid()}/status`, "utf8"))[1]) / 1024);
}

function report(label: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)} ms`;
  console.log(`${label}: median ${at(0.5)}, p95 ${at(0.95)}, most ${at(1)} (${times.length} times)`);
}

const box = openSandbox({ "notes.txt": "one\ntwo\nthree\n" });
box.write("../home/agent.config.yaml", stringify({ model: { ...model.config, contextWindow: 2_000_000 } }));
let terminal: ReturnType<typeof openTerminal> | undefined;
try {
  console.log(`first start on this machine, to a key's echo: ${(await timeStart()).toFixed(1)} ms`);
  const starts = [];
  for (let round = 0; round < Number(values.starts); round++) starts.push(await timeStart());
  report("later starts, to a key's echo (target 500 ms)", starts);

  terminal = openTerminal(box, [], { command });
  await terminal.sees("scripted");
  report("echo in a new session", await timeKeys(terminal));
  // A turn is four messages: the prompt, a call, its result and the reply.
  for (let turn = 1; turn <= Number(values.messages) / 4; turn++) {
    terminal.press(`question ${turn}${KEY.enter}`);
    await written(terminal, `Done${turn}.`);
    if (turn % (Number(values.messages) / 16) === 0)
      console.log(`resident memory after ${turn * 4} messages: ${residentMegabytes(terminal)} MB`);
  }
  await terminal.idle();
  report(`echo after ${values.messages} messages (target 30 ms)`, await timeKeys(terminal));
  streaming = true;
  await terminal.enter("stream");
  await terminal.until(() => model.requests.length > Number(values.messages) / 2);
  report("the same, while a reply streams at 100 pieces a second", await timeKeys(terminal));
  console.log(`resident memory then: ${residentMegabytes(terminal)} MB; load ${loadavg()[0].toFixed(1)}`);
} finally {
  streaming = false;
  await terminal?.close();
  model.close();
  box.remove();
}
