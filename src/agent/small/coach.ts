import { randomBytes } from "node:crypto";
import type { Setup } from "../../config/load.ts";
import type { ModelReply, ToolCall, ToolMessage } from "../../model/types.ts";
import { cutMiddle } from "../../platform/output.ts";
import { absolutePath, shownPath } from "../../platform/paths.ts";
import type { CallRunner } from "../calls.ts";
import type { Conversation } from "../history/conversation.ts";
import type { TurnCheck } from "../review.ts";
import type { Steering } from "../stepper.ts";
import { describeFiles, type Look, listProject, relevantFiles } from "./briefing.ts";
import { asksForChange, asksToChangeTests, filesNamedIn, isTestFile } from "./request.ts";

/** A slower check runs only when the model stops. */
const QUICK_CHECK_MS = 20_000;
const CHECK_CHARACTERS = 1200;
const REPEATED_REQUEST_CHARACTERS = 600;
/** A small model can ramble for ever. This is room for a file of 200 lines. */
const OUTPUT_TOKENS = 2500;
const CHANGES_FILES = /^files__(edit|write|move|delete)$/;

export interface CoachHost {
  setup: Setup;
  conversation: Conversation;
  tools: CallRunner;
  check?: TurnCheck;
  isPlanning(): boolean;
  isOffered(tool: string): boolean;
}

/** Does for a small model, during one turn, what needs no model: it looks around, runs the check, and notices stalls. */
export class Coach {
  readonly #request: string;
  readonly #host: CoachHost;
  #files = new Map<string, number>();
  #checkIsQuick = false;
  #checkFails = false;
  #hasActed = false;
  #hasObjected = false;
  #mustCall = false;
  #setbacks = 0;

  constructor(request: string, host: CoachHost) {
    this.#request = request;
    this.#host = host;
  }

  /** The host's tools, which refuse to make the check pass by changing its tests. */
  readonly tools: CallRunner = {
    onlyReads: (call) => this.#host.tools.onlyReads(call),
    run: (call, signal) => this.#host.tools.run({ ...call, fault: call.fault ?? this.#whyNot(call) }, signal),
  };

  /** Tells the model what it would otherwise spend its first steps on. */
  async brief(signal: AbortSignal): Promise<void> {
    const { conversation, setup } = this.#host;
    const look = this.#looker(signal);
    const isFirst = !conversation.messages.some(({ role }) => role === "assistant");
    this.#files = await listProject(setup.project, look);
    const failure = await this.#runCheck(signal);
    const known = isFirst ? this.#files : new Map([...this.#files].filter(([path]) => this.#isNamed(path)));
    const parts = [
      isFirst && (await describeFiles(this.#files, look)),
      ...(await relevantFiles(known, { request: this.#request, failure }, look)),
      failure,
    ].filter(Boolean);
    // What comes last weighs most with a small model.
    if (parts.length > 0) this.#tell(`${parts.join("\n\n")}\n\n${this.#task()}`);
    this.#mustCall = this.#checkFails;
  }

  steering(): Steering {
    // At a low temperature the model makes its best guess, and makes it again after it has failed.
    const temperature = Math.min(0.9, 0.1 + 0.3 * this.#setbacks);
    const { maxOutputTokens = OUTPUT_TOKENS } = this.#host.setup.config.model;
    return { temperature, maxOutputTokens, mustCall: this.#mustCall };
  }

  async afterCalls(calls: readonly ToolCall[], results: readonly ToolMessage[], signal: AbortSignal): Promise<void> {
    const succeeded = calls.filter((_, index) => !results[index]?.isError);
    this.#mustCall = false;
    this.#hasActed ||= succeeded.some((call) => !this.#host.tools.onlyReads(call));
    if (succeeded.length < calls.length) this.#setbacks++;
    if (!this.#checkIsQuick || !succeeded.some(({ name }) => CHANGES_FILES.test(name))) return;
    const failedBefore = this.#checkFails;
    const failure = await this.#runCheck(signal);
    if (failure) {
      this.#setbacks++;
      this.#mustCall = true;
      this.#tell(`${failure}\n\n${this.#task()}`);
    } else if (failedBefore) this.#tell("The check passes now. If nothing of the task is left, give your answer.");
  }

  /** Objects, once, to an answer that only describes a change. */
  accepts(_reply: ModelReply): boolean {
    if (this.#hasActed || this.#hasObjected || this.#host.isPlanning() || !asksForChange(this.#request)) return true;
    this.#hasObjected = true;
    this.#tell(`No file has been changed yet. Make the change yourself, with a tool.\n\n${this.#task()}`);
    return false;
  }

  /** The model's answer was not accepted. */
  sentBack(): void {
    this.#setbacks++;
    this.#mustCall = this.#checkFails || (this.#hasObjected && !this.#hasActed);
  }

  #task(): string {
    return `The task: ${cutMiddle(this.#request, REPEATED_REQUEST_CHARACTERS)}`;
  }

  #tell(text: string): void {
    this.#host.conversation.add({ role: "user", text, note: true });
  }

  #isNamed(path: string): boolean {
    return filesNamedIn(this.#request, [path]).length > 0;
  }

  #looker(signal: AbortSignal): Look {
    return async (name, args) => {
      if (!this.#host.isOffered(name)) return undefined;
      const call = { id: `brief_${randomBytes(4).toString("hex")}`, name, arguments: args };
      const { text, images, isError } = await this.#host.tools.run(call, signal);
      return isError || images?.length ? undefined : text;
    };
  }

  /** Gives the words for a failure, or none. */
  async #runCheck(signal: AbortSignal): Promise<string> {
    const { check } = this.#host;
    if (!check) return "";
    const started = performance.now();
    const { passed, output } = await check.run(signal);
    this.#checkIsQuick = performance.now() - started < QUICK_CHECK_MS;
    this.#checkFails = !passed;
    return passed ? "" : `The check \`${check.command}\` fails:\n${cutMiddle(output, CHECK_CHARACTERS)}`;
  }

  #whyNot({ name, arguments: { path, from } }: ToolCall): string | undefined {
    const { check, setup } = this.#host;
    const target = path ?? from;
    if (!check || !CHANGES_FILES.test(name) || typeof target !== "string") return undefined;
    const file = shownPath(setup.project, absolutePath(setup.project, target));
    if (!this.#files.has(file) || !isTestFile(file) || asksToChangeTests(this.#request)) return undefined;
    return `Not changed: ${file} is a test, and the tests are right. Change the code that it tests.`;
  }
}
