import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Setup } from "../../config/load.ts";
import type { Message, ToolCall, ToolMessage, ToolSpec } from "../../model/types.ts";
import { Failure } from "../../platform/errors.ts";
import { cutMiddle, fitOutput } from "../../platform/output.ts";
import type { CallRunner } from "../calls.ts";
import type { Conversation } from "../history/conversation.ts";
import { isSameStep, type Step } from "../repair/repeats.ts";
import type { TurnCheck } from "../review.ts";
import type { Steering } from "../stepper.ts";
import { describeFiles, relevantFiles } from "./briefing.ts";
import { CheckWatch } from "./check-watch.ts";
import { type Situation, sensibleCalls } from "./choices.ts";
import { guardedCommand } from "./commands.ts";
import { guarded, writesBackExactly } from "./guards.ts";
import { type OwnCall, ProjectView } from "./project-view.ts";
import { linesWithOldName } from "./renaming.ts";
import { asksForChange, asksForFix, asksToRun, filesNamedIn, isTestToKeep, renamingIn } from "./request.ts";
import { wantedScript } from "./script.ts";
import { ScriptWork } from "./script-work.ts";

const REPEATED_REQUEST_CHARACTERS = 600;
/** A small model can ramble for ever. This is room for a file of 200 lines. */
const OUTPUT_TOKENS = 2500;
/** About ten seconds of reading for a 3B model on a processor. */
const COMMAND_OUTPUT_CHARACTERS = 1500;
/** After these, an old name that is left may be meant to stay. */
const MOST_SETBACKS_IN_RENAMING = 3;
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
  #request: string;
  readonly #host: CoachHost;
  readonly #view: ProjectView;
  readonly #check?: CheckWatch;
  /** Guesses that were taken back. A small model that sees them makes them again. */
  readonly #leftOut = new Set<Message>();
  #scriptWork?: ScriptWork;
  /** The last message before the model's first step. */
  #briefing?: Message;
  #lastStep?: Step;
  #textsBeforeStep: Situation["seen"] = new Map();
  #hasActed = false;
  #hasRun = false;
  #hasObjected = false;
  #isRepeating = false;
  #failedSteps = 0;
  #takenBack = 0;
  #setbacks = 0;

  constructor(request: string, host: CoachHost) {
    this.#request = request;
    this.#host = host;
    this.#view = new ProjectView(host.setup);
    this.#check = host.check && new CheckWatch(host.check, host.setup.project);
  }

  /** The host's tools, behind the guards against a small model's mistakes. */
  readonly tools: CallRunner = {
    onlyReads: (call) => this.#host.tools.onlyReads(call),
    run: (call, signal) => {
      if (call.name === "shell__run") return this.#run(guardedCommand(call, this.#request), signal);
      const file = this.#fileChangedBy(call);
      return this.#run(file && !call.fault ? guarded(call, file, this.#situation()) : call, signal);
    },
  };

  /** Tells the model what it would otherwise spend its first steps on. */
  async brief(signal: AbortSignal): Promise<void> {
    const request = this.#request;
    const look = this.#ownCalls(signal);
    const isFirst = !this.#host.conversation.messages.some(({ role }) => role === "assistant");
    await this.#view.list(look);
    const { sizes } = this.#view;
    const files = [...sizes.keys()];
    const script = wantedScript(request, files);
    this.#scriptWork = script && new ScriptWork(script, request, sizes);
    await this.#check?.run(signal);
    const failure = this.#check?.failure ?? "";
    const named = filesNamedIn(request, files);
    const known = isFirst ? sizes : new Map([...sizes].filter(([path]) => named.includes(path)));
    const parts = [
      isFirst && (await describeFiles(sizes, look)),
      ...(await relevantFiles(known, { request, failure }, look)),
      failure,
    ].filter(Boolean);
    // What comes last weighs most with a small model.
    if (parts.length > 0) this.#tell(`${parts.join("\n\n")}\n\n${this.#task()}`);
    this.#briefing = this.#host.conversation.messages.at(-1);
  }

  /** The user has said more during the turn. */
  hear(text: string): void {
    this.#request += `\n${text}`;
    this.#scriptWork = undefined;
  }

  steering(tools: readonly ToolSpec[]): Steering {
    // At a low temperature the model makes its best guess, and makes it again after it has failed.
    const temperature = Math.min(0.9, 0.1 + 0.4 * this.#setbacks);
    const { maxOutputTokens = OUTPUT_TOKENS } = this.#host.setup.config.model;
    const situation = this.#situation();
    this.#textsBeforeStep = situation.seen;
    const mayAnswer = !this.#hasWorkLeft();
    const calls = mayAnswer && this.#isRepeating ? [] : sensibleCalls(tools, situation);
    const choices = (!mayAnswer && this.#scriptWork?.choices(tools)) || { calls, mayAnswer };
    return { temperature, maxOutputTokens, choices, leftOut: this.#leftOut };
  }

  async afterCalls(calls: readonly ToolCall[], results: readonly ToolMessage[], signal: AbortSignal): Promise<void> {
    const succeeded = calls.filter((_, index) => !results[index]?.isError);
    const step = { calls, results };
    this.#isRepeating = !!this.#lastStep && isSameStep(step, this.#lastStep) && succeeded.length === calls.length;
    this.#lastStep = step;
    this.#failedSteps = succeeded.length > 0 ? 0 : this.#failedSteps + 1;
    if (succeeded.length < calls.length) this.#setbacks++;
    if (await this.#scriptFellShort(step, signal)) return;
    const actions = succeeded.filter((call) => !this.#host.tools.onlyReads(call));
    if (actions.length === 0) return;
    this.#hasActed = true;
    this.#hasRun ||= actions.some(({ name }) => name === "shell__run");
    if (this.#check?.isQuick) return this.#checkAfter(actions, this.#check, signal);
    const oldName = this.#oldNameLeft();
    if (oldName) this.#tell(`The old name is still here:\n${oldName}\n\n${this.#task()}`);
    else if (this.#hasWorkLeft()) this.#tell(`${this.#task()}\nNothing has been run yet.`);
    else
      this.#tell(
        `${await this.#filesIfChanged(actions, signal)}${this.#task()}\nIs that done now? If so, give your answer.`,
      );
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

  async #checkAfter(actions: ToolCall[], check: CheckWatch, signal: AbortSignal): Promise<void> {
    const earlier = check.failure;
    await check.run(signal);
    if (!check.failure) return this.#tell("The check passes. If nothing of the task is left, give your answer.");
    this.#setbacks++;
    const file = actions.map((call) => this.#fileChangedBy(call)).find(Boolean);
    const isGuess = actions.length === 1 && asksForFix(this.#request) && this.#takenBack < check.mostTakenBack;
    if (file && isGuess && (await this.#takeBack(file, signal))) check.failure = earlier;
    else this.#tell(`${check.failure === earlier ? "The check fails as before." : check.failure}\n\n${this.#task()}`);
    if (file) check.countFailure(file);
  }

  async #scriptFellShort({ calls: [call], results: [result] }: Step, signal: AbortSignal): Promise<boolean> {
    const list = async (): Promise<Map<string, number>> => {
      const now = new ProjectView(this.#host.setup);
      await now.list(this.#ownCalls(signal));
      return now.sizes;
    };
    const verdict = call && result && (await this.#scriptWork?.after(call, result, list));
    if (!verdict) return false;
    const { next, reason } = verdict;
    this.#setbacks++;
    this.#failedSteps = 0;
    if (next === "mend") {
      this.#tell(`${reason} Correct it.\n${this.#task()}`);
      return true;
    }
    const { setup, conversation } = this.#host;
    const { discardTurn } = await import("../../checkpoints/revert.ts");
    const isTakenBack = setup.config.undo.commands && (await discardTurn(setup, conversation.id, conversation.turn));
    const isAsBefore = isTakenBack && isDeepStrictEqual(await list(), this.#view.sizes);
    if (!isAsBefore || next === "give up") throw new Failure("agent.script_failed", { reason, isAsBefore });
    this.#tell(`${reason} It was taken back.`);
    for (const message of conversation.messages.slice(conversation.messages.indexOf(this.#briefing as Message) + 1))
      this.#leftOut.add(message);
    return true;
  }

  /** A small model takes a command's exit code for proof, so it is shown what the command did to the folder. */
  async #filesIfChanged(actions: ToolCall[], signal: AbortSignal): Promise<string> {
    if (!actions.some(({ name }) => name === "shell__run")) return "";
    const look = this.#ownCalls(signal);
    const before = this.#view.sizes;
    await this.#view.list(look);
    const hasLostFiles = [...before.keys()].some((path) => !this.#view.sizes.has(path));
    return hasLostFiles ? `${await describeFiles(this.#view.sizes, look)}\n\n` : "";
  }

  /** A small model finds a bug sooner by guessing afresh than by mending its own wrong guess. */
  async #takeBack(path: string, signal: AbortSignal): Promise<boolean> {
    const content = this.#textsBeforeStep.get(path);
    if (content === undefined || !writesBackExactly(content)) return false;
    if ((await this.#ownCalls(signal)("files__write", { path, content })) === undefined) return false;
    this.#takenBack++;
    this.#tell("The check still failed, so that change was taken back.");
    const { messages } = this.#host.conversation;
    const step = messages.slice(messages.findLastIndex(({ role }) => role === "assistant"));
    for (const message of step) this.#leftOut.add(message);
    return true;
  }

  #hasWorkLeft(): boolean {
    // A model whose calls are refused has to be able to say so.
    if (this.#host.isPlanning() || this.#failedSteps >= 2) return false;
    if ((this.#check?.isQuick && this.#check.failure) || this.#oldNameLeft()) return true;
    return (asksForChange(this.#request) && !this.#hasActed) || (asksToRun(this.#request) && !this.#hasRun);
  }

  #oldNameLeft(): string {
    return renamingIn(this.#request) && this.#setbacks <= MOST_SETBACKS_IN_RENAMING
      ? linesWithOldName(this.#situation()).join("\n")
      : "";
  }

  #situation(): Situation {
    return {
      request: this.#request,
      files: this.#view.worthReading(this.#request),
      opened: [...this.#view.opened],
      seen: this.#view.seenTexts(),
      hasActed: this.#hasActed,
      isProtected: (path) => !!this.#check && isTestToKeep(path, this.#request) && this.#view.wasThere(path),
    };
  }

  #task(): string {
    const how = this.#scriptWork ? `\n${this.#scriptWork.script.advice}` : "";
    return `The task: ${cutMiddle(this.#request, REPEATED_REQUEST_CHARACTERS)}${how}`;
  }

  #tell(text: string): void {
    this.#host.conversation.add({ role: "user", text, note: true });
  }

  async #run(call: ToolCall, signal: AbortSignal): Promise<ToolMessage> {
    const result = await this.#host.tools.run(call, signal);
    const { path } = call.arguments;
    const showsFile = /^files__(read|write)$/.test(call.name) && !result.isError && !result.images?.length;
    if (showsFile && typeof path === "string") this.#view.see(path);
    if (call.name !== "shell__run") return result;
    return { ...result, text: fitOutput(result.text, COMMAND_OUTPUT_CHARACTERS, this.#host.setup.home) };
  }

  #ownCalls(signal: AbortSignal): OwnCall {
    return async (name, args) => {
      if (!this.#host.isOffered(name)) return undefined;
      const call = { id: `coach_${randomBytes(4).toString("hex")}`, name, arguments: args };
      const { text, images, isError } = await this.#run(call, signal);
      return isError || images?.length ? undefined : text;
    };
  }

  #fileChangedBy({ name, arguments: { path, from } }: ToolCall): string | undefined {
    const target = path ?? from;
    return CHANGES_FILES.test(name) && typeof target === "string" ? this.#view.pathOf(target) : undefined;
  }
}
