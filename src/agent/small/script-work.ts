// Leads a small model through writing a script and running it, and judges the run by the files that it leaves.
import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sentence } from "../../messages/index.ts";
import type { Choices, ToolCall, ToolSpec } from "../../model/types.ts";
import { MOST_LISTED_FILES } from "./briefing.ts";
import { withFields } from "./choices.ts";
import { asksToRename, asksToRun } from "./request.ts";
import type { Script } from "./script.ts";

const MOST_REWRITES = 3;
const MOST_GUESSES = 10;

/** The size of each file, by its path in the project. */
type Files = ReadonlyMap<string, number>;

export type ScriptVerdict =
  /** The model is told why, and mends its script. */
  | { next: "mend"; reason: string }
  /** All of it is taken back, since a second run on a wrong renaming can lose files. */
  | { next: "guess again" | "give up"; reason: string };

export class ScriptWork {
  readonly script: Script;
  readonly #request: string;
  readonly #before: Files;
  /** Nothing once the model is left to itself. */
  #step: "write" | "run" | undefined = "write";
  #failures = 0;

  constructor(script: Script, request: string, files: Files) {
    this.script = script;
    this.#request = request;
    this.#before = files;
  }

  /** The one call that the model may make next. */
  choices(tools: readonly ToolSpec[]): Choices | undefined {
    const { path, command } = this.script;
    const tool = tools.find(({ name }) => name === (this.#step === "write" ? "files__write" : "shell__run"));
    if (!tool || !this.#step) return undefined;
    if (this.#step === "run") return { calls: [withFields(tool, { command: { const: command } })], mayAnswer: false };
    return { calls: [tool], mayAnswer: false, code: { name: tool.name, arguments: { path }, field: "content" } };
  }

  /** Gives a verdict where the call ran the script, and that did not do the job. */
  async after(
    call: ToolCall,
    result: { text: string; isError: boolean },
    list: () => Promise<Files>,
  ): Promise<ScriptVerdict | undefined> {
    const step = this.#step;
    this.#step = undefined;
    if (step === "write" && call.name === "files__write" && call.arguments.path === this.script.path) {
      if (result.isError)
        this.#step = ++this.#failures <= MOST_REWRITES && result.text.includes("syntax") ? "write" : undefined;
      else this.#step = asksToRun(this.#request) ? "run" : undefined;
    }
    const hasRun = call.arguments.command === this.script.command && /\[Exit code \d+\.]$/.test(result.text);
    if (step !== "run" || !hasRun) return undefined;
    const now = new Map([...(await list())].filter(([path]) => path !== this.script.path));
    const verdict = this.#judge(now, result.isError);
    if (verdict) this.#step = "write";
    return verdict;
  }

  #judge(now: Files, hasFailed: boolean): ScriptVerdict | undefined {
    const { makes, beforeFirst = "" } = this.script;
    const canJudge = makes.length > 0 && this.#before.size <= MOST_LISTED_FILES;
    const names = [...now.keys()].map((path) => basename(path));
    const missing = canJudge ? makes.find((path) => !names.includes(basename(path))) : undefined;
    const isRenaming = canJudge && asksToRename(this.#request) && this.#before.size >= makes.length;
    const foldersOf = (files: Files): string[] => [...files.keys()].map((path) => dirname(path)).sort();
    const keepsEachFile = isDeepStrictEqual(foldersOf(now), foldersOf(this.#before));
    const reason = hasFailed
      ? sentence("agent.script_crashed")
      : missing
        ? sentence("agent.script_made_nothing", { file: missing })
        : undefined;
    if (isRenaming && (reason || !keepsEachFile || names.includes(basename(beforeFirst)))) {
      const next = ++this.#failures < MOST_GUESSES ? "guess again" : "give up";
      return { next, reason: reason ?? sentence("agent.script_misnamed") };
    }
    const mayRunAgain = hasFailed || isDeepStrictEqual(now, this.#before);
    return reason && mayRunAgain && ++this.#failures <= MOST_REWRITES ? { next: "mend", reason } : undefined;
  }
}
