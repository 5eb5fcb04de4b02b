import { fstatSync } from "node:fs";
import { type Check, DEFAULT_RETRIES } from "../agent/api.ts";
import { serverForAgent } from "../agent/built-in.ts";
import type { AgentEvent } from "../agent/events.ts";
import type { Setup } from "../config/load.ts";
import { startedAhead } from "../mcp/stdio.ts";
import { sentence } from "../messages/index.ts";
import { tell } from "../messages/telling.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { decodeText, printable } from "../platform/text.ts";
import { defineCommand, type Input, Misuse, toggle, valued } from "./command.ts";
import {
  allowOption,
  checkFlags,
  configOption,
  limitOptions,
  modelOptions,
  resumeOptions,
  sandboxOption,
} from "./options.ts";
import { printWarning } from "./print.ts";
import { progressPrinter } from "./progress.ts";
import { setupFromFlags, warnIfUntrusted } from "./setup.ts";

const MAX_INPUT_MB = 4;
/** A parent program often leaves a pipe open that it will never write to. */
const INPUT_WAIT_MS = 3000;

const flags = {
  ...allowOption,
  ...sandboxOption,
  check: valued("COMMAND", "run --check"),
  retries: valued("N", ["run --retries", DEFAULT_RETRIES]),
  ...modelOptions,
  ...configOption,
  json: toggle("run --json"),
  ...limitOptions,
  ...resumeOptions,
};

export const command = defineCommand({
  details: "run: details",
  flags,
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const check = checkOf(values);
  const setup = await setupFromFlags(values);
  warnIfUntrusted(setup);
  const typed = positionals.join(" ").trim();
  const text = [await expanded(typed, setup), (await pipedInput(typed !== "")).trim()].filter(Boolean).join("\n\n");
  if (!text) throw new Misuse("cli.no_prompt");

  // Nearly every task begins by reading, so that server starts while the agent is still loading.
  const filesServer = startedAhead(serverForAgent("files", setup));
  const { openAgent } = await import("../agent/agent.ts");
  const printJson = (event: AgentEvent): void => void process.stdout.write(`${JSON.stringify(event)}\n`);
  const onEvent = values.json ? printJson : progressPrinter(process.stderr);
  const agent = await openAgent({
    setup,
    attended: false,
    resume: values.resume ?? (values.continue || undefined),
    filesServer,
    onEvent,
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      agent.interrupt();
      process.once(signal, () => process.exit(EXIT.stopped));
    });
  }
  const result = await agent.prompt({ text }, { check });
  const isAnswer = result.status === "done";
  if (!values.json && result.text)
    (isAnswer ? process.stdout : process.stderr).write(`${shown(result.text, isAnswer)}\n`);
  await agent.close();
  return result.cause === "config" ? EXIT.usage : EXIT[result.status];
}

/** `/name ARGUMENTS` stands for the user's saved command of that name, if there is one. */
async function expanded(typed: string, { project, home }: Setup): Promise<string> {
  if (!/^[/／、]/.test(typed)) return typed;
  const { name, args = "" } = (await import("../agent/command-prompts.ts")).splitCommand(typed) ?? {};
  if (!name) return typed;
  const { findSavedPrompts, savedPromptText } = await import("../agent/saved-prompts.ts");
  const saved = (await findSavedPrompts(project, home)).skills.find((each) => each.name === name.toLowerCase());
  return saved ? savedPromptText(saved, args) : typed;
}

function checkOf(values: { check?: string; retries?: string }): Check | undefined {
  const { check, retries } = checkFlags(values);
  if (check === undefined && retries !== undefined) throw new UsageError("cli.retries_without_check");
  return check === undefined ? undefined : { command: check, retries: retries ?? DEFAULT_RETRIES };
}

/** Control characters are made visible, except in an answer that goes to a file or a pipe. */
function shown(text: string, isAnswer: boolean): string {
  if (!isAnswer) return printable(tell(text, "stderr").trimEnd());
  return process.stdout.isTTY ? printable(text.trimEnd()) : text.trimEnd();
}

async function pipedInput(optional: boolean): Promise<string> {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return "";
  const chunks: Buffer[] = [];
  let size = 0;
  // A pipe that the user typed in a shell is waited for. A parent program hands down a socket, which may stay empty.
  // On Windows the two cannot be told apart.
  const mayBeIdle = optional && !stats.isFile() && (stats.isSocket() || process.platform === "win32");
  await new Promise((resolve, reject) => {
    const giveUp = (): void => {
      printWarning(sentence("terminal.no_input", { seconds: INPUT_WAIT_MS / 1000 }));
      resolve(process.stdin.pause());
    };
    const timer = mayBeIdle ? setTimeout(giveUp, INPUT_WAIT_MS) : undefined;
    process.stdin.on("error", reject).on("end", () => resolve(clearTimeout(timer)));
    process.stdin.on("data", (chunk: Buffer) => {
      clearTimeout(timer);
      size += chunk.length;
      if (size <= MAX_INPUT_MB * 1024 * 1024) chunks.push(chunk);
      else reject(new UsageError("cli.input_too_long", { megabytes: MAX_INPUT_MB }));
    });
  });
  return decodeText(Buffer.concat(chunks));
}
