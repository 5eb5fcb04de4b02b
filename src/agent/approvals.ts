import { updateDecisions } from "../config/decisions.ts";
import type { Setup } from "../config/load.ts";
import type { Mode, Policy } from "../policy/decide.ts";
import type { Answer, Question } from "../policy/question.ts";
import type { Permissions } from "../policy/rules.ts";
import type { AgentEvent } from "./events.ts";

/** The rules in force during a session, and the questions, one at a time, whose answers add to them. */
export class Approvals {
  mode: Mode = "ask";
  permissions: Permissions;
  /** Those of its rules that end with the session. */
  forSession: string[] = [];
  /** Only our own tools that read run side by side, and they name their call. Any other question is this one's. */
  latestCall: string | undefined;
  readonly attended: boolean;
  readonly #setup: Setup;
  readonly #emit: (event: AgentEvent) => void;
  #line: Promise<unknown> = Promise.resolve();
  #open: { id: string; rules: string[]; settle(answer: Answer): void } | undefined;
  #count = 0;
  /** By a call's id, who may answer its approvals before the user is asked. */
  readonly #firstAsked = new Map<string, () => Promise<Answer | undefined>>();

  constructor(setup: Setup, attended: boolean, emit: (event: AgentEvent) => void) {
    this.permissions = setup.config.permissions;
    this.attended = attended;
    this.#setup = setup;
    this.#emit = emit;
  }

  /** `extra` rules hold for one call only. */
  policy(extra: string[] = []): Policy {
    const { home, project, configFile } = this.#setup;
    const permissions = { ...this.permissions, allow: [...this.permissions.allow, ...extra] };
    return { home, project, configFile, permissions, mode: this.mode };
  }

  answerFirst(call: string, answer: () => Promise<Answer | undefined>): Disposable {
    this.#firstAsked.set(call, answer);
    return { [Symbol.dispose]: () => this.#firstAsked.delete(call) };
  }

  async ask(server: string, question: Question, signal: AbortSignal): Promise<Answer> {
    // What must be asked every time is for a person alone.
    const first =
      question.kind === "approval" && question.rules.length > 0 && this.#firstAsked.get(question.call ?? "");
    const given = first && (await first());
    if (given) return given;
    const answer = this.#line.then((): Answer | Promise<Answer> =>
      this.attended && !signal.aborted ? this.#put(server, question, signal) : { action: "cancel" },
    );
    this.#line = answer;
    return answer;
  }

  answer(id: string, answer: Answer): void {
    if (this.#open?.id !== id) return;
    const { rules: asked, settle } = this.#open;
    settle(answer);
    if (answer.action !== "accept" || !answer.always || asked.length === 0) return;
    const { rules = asked, forSession } = answer;
    if (forSession) this.forSession = [...new Set([...this.forSession, ...rules])];
    this.#change((allow) => [...new Set([...allow, ...rules])], !forSession);
  }

  forget(rule: string): void {
    this.forSession = this.forSession.filter((kept) => kept !== rule);
    this.#change((allow) => allow.filter((kept) => kept !== rule), true);
  }

  #put(server: string, question: Question, signal: AbortSignal): Promise<Answer> {
    const id = `q${++this.#count}`;
    return new Promise((resolve) => {
      const cancel = (): void => settle({ action: "cancel" });
      const settle = (answer: Answer): void => {
        signal.removeEventListener("abort", cancel);
        this.#open = undefined;
        this.#emit({ type: "answered", id, action: answer.action });
        resolve(answer);
      };
      signal.addEventListener("abort", cancel);
      this.#open = { id, settle, rules: question.kind === "approval" ? question.rules : [] };
      const call = (question.kind === "approval" && question.call) || this.latestCall;
      this.#emit({ type: "question", id, call, server, question });
    });
  }

  #change(change: (allow: string[]) => string[], isKept: boolean): void {
    this.permissions = { ...this.permissions, allow: change(this.permissions.allow) };
    if (isKept) updateDecisions(this.#setup.home, this.#setup.project, ({ allow }) => ({ allow: change(allow) }));
  }
}
