import { randomBytes } from "node:crypto";
import type { Setup } from "../../config/load.ts";
import type { ToolCall, ToolMessage, ToolSpec } from "../../model/types.ts";
import { cutMiddle } from "../../platform/output.ts";
import type { CallRunner } from "../calls.ts";
import type { Conversation } from "../history/conversation.ts";
import { stepSignature } from "../repair/repeats.ts";
import type { TurnCheck } from "../review.ts";
import type { Steering } from "../stepper.ts";
import { describeFiles, relevantFiles } from "./briefing.ts";
import { type Situation, sensibleCalls } from "./choices.ts";
import { CHANGES_FILES, mistakeIn } from "./guards.ts";
import { type Look, ProjectView } from "./project-view.ts";
import { asksForChange, asksToChangeTests, asksToRun, filesNamedIn, isTestFile } from "./request.ts";

/** A slower check runs only when the model stops. */
const QUICK_CHECK_MS = 20_000;
const CHECK_CHARACTERS = 900;
const REPEATED_REQUEST_CHARACTERS = 600;
/** A small model can ramble for ever. This is room for a file of 200 lines. */
const OUTPUT_TOKENS = 2500;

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
  readonly #view: ProjectView;
  readonly #earlierSteps = new Set<string>();
  #protectedFiles = new Set<string>();
  #checkIsQuick = false;
  #checkFails = false;
  #hasActed = false;
  #hasRun = false;
  #failedSteps = 0;
  #hasObjected = false;
  #isRepeating = false;
  #setbacks = 0;

  constructor(request: string, host: CoachHost) {
    this.#request = request;
    this.#host = host;
    this.#view = new ProjectView(host.setup);
  }

  /** The host's tools, behind the guards against a small model's mistakes. */
  readonly tools: CallRunner = {
    onlyReads: (call) => this.#host.tools.onlyReads(call),
    run: (call, signal) => this.#run({ ...call, fault: call.fault ?? this.#mistakeIn(call) }, signal),
  };

  /** Tells the model what it would otherwise spend its first steps on. */
  async brief(signal: AbortSignal): Promise<void> {
    const { conversation, check } = this.#host;
    const request = this.#request;
    const look = this.#looker(signal);
    const isFirst = !conversation.messages.some(({ role }) => role === "assistant");
    await this.#view.list(look);
    const { sizes } = this.#view;
    if (check && !asksToChangeTests(request)) this.#protectedFiles = new Set([...sizes.keys()].filter(isTestFile));
    const failure = await this.#runCheck(signal);
    const named = filesNamedIn(request, [...sizes.keys()]);
    const known = isFirst ? sizes : new Map([...sizes].filter(([path]) => named.includes(path)));
    const parts = [
      isFirst && (await describeFiles(sizes, look)),
      ...(await relevantFiles(known, { request, failure }, look)),
      failure,
    ].filter(Boolean);
    // What comes last weighs most with a small model.
    if (parts.length > 0) this.#tell(`${parts.join("\n\n")}\n\n${this.#task()}`);
  }

  steering(tools: readonly ToolSpec[]): Steering {
    // At a low temperature the model makes its best guess, and makes it again after it has failed.
    const temperature = Math.min(0.9, 0.1 + 0.3 * this.#setbacks);
    const { maxOutputTokens = OUTPUT_TOKENS } = this.#host.setup.config.model;
    const mayAnswer = !this.#hasWorkLeft();
    const calls = mayAnswer && this.#isRepeating ? [] : sensibleCalls(tools, this.#situation());
    return { temperature, maxOutputTokens, choices: { calls, mayAnswer } };
  }

  async afterCalls(calls: readonly ToolCall[], results: readonly ToolMessage[], signal: AbortSignal): Promise<void> {
    const succeeded = calls.filter((_, index) => !results[index]?.isError);
    const signature = stepSignature(calls, results);
    this.#isRepeating = this.#earlierSteps.has(signature) && succeeded.length === calls.length;
    this.#earlierSteps.add(signature);
    const acted = succeeded.some((call) => !this.#host.tools.onlyReads(call));
    this.#hasActed ||= acted;
    this.#hasRun ||= succeeded.some(({ name }) => name === "shell__run");
    if (succeeded.length < calls.length) this.#setbacks++;
    this.#failedSteps = succeeded.length > 0 ? 0 : this.#failedSteps + 1;
    if (!acted) return;
    const failure = this.#checkIsQuick ? await this.#runCheck(signal) : "";
    if (failure) {
      this.#setbacks++;
      this.#tell(`${failure}\n\n${this.#task()}`);
    } else if (this.#checkIsQuick) this.#tell("The check passes. If nothing of the task is left, give your answer.");
    else this.#tell(`${this.#task()}\nIf that is done now, give your answer. If not, take the next step.`);
  }

  /** Objects, once, to an answer that only describes a change. */
  accepts(): boolean {
    if (this.#hasActed || this.#hasObjected || this.#host.isPlanning() || !asksForChange(this.#request)) return true;
    this.#hasObjected = true;
    this.#tell(`No file has been changed yet. Make the change yourself, with a tool.\n\n${this.#task()}`);
    return false;
  }

  /** The model's answer was not accepted. */
  sentBack(): void {
    this.#setbacks++;
    this.#isRepeating = false;
  }

  #hasWorkLeft(): boolean {
    // A model whose calls are refused has to be able to say so.
    if (this.#host.isPlanning() || this.#failedSteps >= 2) return false;
    if (this.#checkFails && this.#checkIsQuick) return true;
    return (asksForChange(this.#request) && !this.#hasActed) || (asksToRun(this.#request) && !this.#hasRun);
  }

  #situation(): Situation {
    return {
      request: this.#request,
      files: [...this.#view.sizes.keys()],
      seen: this.#view.seenTexts(),
      isProtected: (path) => this.#protectedFiles.has(path),
    };
  }

  #task(): string {
    return `The task: ${cutMiddle(this.#request, REPEATED_REQUEST_CHARACTERS)}`;
  }

  #tell(text: string): void {
    this.#host.conversation.add({ role: "user", text, note: true });
  }

  async #run(call: ToolCall, signal: AbortSignal): Promise<ToolMessage> {
    const result = await this.#host.tools.run(call, signal);
    const { path } = call.arguments;
    const showsFile = /^files__(read|write)$/.test(call.name) && !result.isError && !result.images?.length;
    if (showsFile && typeof path === "string") this.#view.see(path);
    return result;
  }

  #looker(signal: AbortSignal): Look {
    return async (name, args) => {
      if (!this.#host.isOffered(name)) return undefined;
      const call = { id: `brief_${randomBytes(4).toString("hex")}`, name, arguments: args };
      const { text, images, isError } = await this.#run(call, signal);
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

  #mistakeIn(call: ToolCall): string | undefined {
    const target = call.arguments.path ?? call.arguments.from;
    if (!CHANGES_FILES.test(call.name) || typeof target !== "string") return undefined;
    return mistakeIn(call, this.#view.pathOf(target), this.#situation());
  }
}
