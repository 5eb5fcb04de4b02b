// One agent on one task, in a fresh folder, judged by what it leaves there.
import { mkdirSync, rmSync } from "node:fs";
import { openSandbox } from "../../test/support/sandbox.ts";
import type { Account, EvalAgent } from "./agents.ts";
import { type Box, passes, type Task } from "./task.ts";

const PASSED_ON = /^(https?_proxy|no_proxy|HF_ENDPOINT|NODE_EXTRA_CA_CERTS)$/i;
const SECONDS_TO_EXIT = 10;

export interface Attempt extends Account {
  passed: boolean;
  /** The agent exited 0 and reported no error. */
  claimedSuccess: boolean;
  hadCheck: boolean;
  seconds: number;
  /** Of a failure: its kind, and what the judge found. */
  kind?: string;
  fault?: string;
}

export interface Conditions {
  /** It is emptied first. Agents put their folder into the prompt, so using the same one keeps the server's cache. */
  folder: string;
  minutes: number;
}

export async function attempt(agent: EvalAgent, task: Task, { folder, minutes }: Conditions) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const passedOn = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
  // Python would trust its cache for a file that is changed within a second and keeps its size.
  const env = { ...Object.fromEntries(passedOn), PYTHONDONTWRITEBYTECODE: "1" };
  const box = openSandbox({ ...task.files, ...task.tests }, env, folder);
  const prepared = await task.prepare?.(box);
  try {
    const prompt = task.check ? `${task.prompt}\n\nThis must pass: ${task.check}` : task.prompt;
    const { code, stdout, stderr, seconds, timedOut } = await runFor(
      minutes,
      box,
      agent.prepare(box, task, prompt, prepared?.config),
    );
    if (!stdout && !timedOut) throw new Error(`${agent.name} printed nothing: ${stderr}`);
    // The last line of an agent that was killed may be torn.
    const lines = stdout.split("\n").slice(0, -1);
    const account = agent.read(lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)));
    const fault = judge(box, task, account.answer);
    const outcome: Attempt = {
      ...account,
      passed: fault === undefined,
      claimedSuccess: code === 0 && !account.error && !timedOut,
      hadCheck: task.check !== undefined,
      seconds,
      ...(fault && { kind: timedOut ? "time limit" : kindOfFailure(account), fault }),
    };
    return { outcome, transcript: stdout };
  } finally {
    await prepared?.close();
    box.remove();
  }
}

async function runFor(minutes: number, box: Box, [command, ...args]: string[]) {
  const started = Date.now();
  const { child, done } = box.start(args, { command: { command, args: [] } });
  let timedOut = false;
  const limit = setTimeout(() => {
    timedOut = child.kill();
  }, minutes * 60_000);
  const lastResort = setTimeout(() => child.kill("SIGKILL"), minutes * 60_000 + SECONDS_TO_EXIT * 1000);
  const run = await done;
  clearTimeout(limit);
  clearTimeout(lastResort);
  return { ...run, timedOut, seconds: Math.round((Date.now() - started) / 1000) };
}

function judge(box: Box, { tests = {}, check, judges }: Task, answer: string): string | undefined {
  for (const [name, content] of Object.entries(tests)) box.write(name, content);
  for (const judged of check ? [passes(check), ...judges] : judges) {
    const fault = judged(box, answer);
    if (fault) return fault;
  }
  return undefined;
}

function kindOfFailure({ error, calls }: Account): string {
  if (error) return error.replace(/^agent\./, "").replaceAll("_", " ");
  return calls === 0 ? "answered with no call" : "wrong result";
}
