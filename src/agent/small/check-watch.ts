import { Failure } from "../../platform/errors.ts";
import { cutMiddle } from "../../platform/output.ts";
import { DEFAULT_RETRIES, type TurnCheck } from "../review.ts";

/** A slower check runs only when the model stops. */
const QUICK_CHECK_MS = 20_000;
const SHOWN_CHARACTERS = 700;
/** For the first try, and for each of `--retries`. */
const CHANGES_PER_TRY = 3;
/** Rules, underlines, progress marks and Node's own stack frames, which take long to read and say nothing. */
const DECORATION = /^[\s^~=_.F-]*(\[\s*\d+%\])?$|[=_!-]{4,}|^ +at .*\bnode:.*|^Node\.js v.*/gm;

/** Runs the turn's check between a small model's steps, and ends a turn whose changes never make it pass. */
export class CheckWatch {
  isQuick = false;
  /** The words for the last run's failure. They are empty if it passed. */
  failure = "";
  readonly #check: TurnCheck;
  readonly #project: string;
  readonly #changed = new Set<string>();
  #output = "";
  #tries = 0;

  constructor(check: TurnCheck, project: string) {
    this.#check = check;
    this.#project = project;
  }

  async run(signal: AbortSignal): Promise<void> {
    const started = performance.now();
    const { passed, output } = await this.#check.run(signal);
    this.isQuick = performance.now() - started < QUICK_CHECK_MS;
    this.#output = output;
    const brief = output
      .replace(new RegExp(`${RegExp.escape(this.#project)}[\\\\/]`, "g"), "")
      .replace(DECORATION, "")
      .replace(/\n\s*\n/g, "\n");
    this.failure = passed ? "" : `The check fails:\n${cutMiddle(brief.trim(), SHOWN_CHARACTERS)}`;
  }

  /** How many wrong guesses may be taken back. The tries after them stay, since a fix can take several changes. */
  get mostTakenBack(): number {
    return (CHANGES_PER_TRY - 1) * ((this.#check.retries ?? DEFAULT_RETRIES) + 1);
  }

  /** Counts a change after which the check still fails. A file's first change is free, since a task can span many. */
  countFailure(changed: string): void {
    if (this.#changed.has(changed)) this.#tries++;
    this.#changed.add(changed);
    const { command, retries = DEFAULT_RETRIES } = this.#check;
    if (this.#tries < CHANGES_PER_TRY * (retries + 1)) return;
    throw new Failure("agent.check_failed", { command, attempts: this.#tries + 1, output: this.#output });
  }
}
