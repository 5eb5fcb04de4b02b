import type { Code, MessageData } from "../messages/index.ts";
import type { Box, Point } from "../platform/pixels.ts";
import type { Answer, Approval } from "../policy/question.ts";
import type { Action, Condition } from "./schema.ts";

export type Verdict = "allow" | "ask" | "deny";

/** The step of a flow that an action comes from. */
export interface Origin {
  file: string;
  line: number;
  optional?: boolean;
}

/** Whoever wants an action done: the model's call, a flow, or a command. */
export interface Caller {
  /** Changes with each prompt of a person's. It ends approvals for "this turn" and clears the failsafe. */
  turn: string;
  signal: AbortSignal;
  /** What the rules say about working `program`. A terminal or an interpreter is also judged as `execute`. */
  permit(group: "gui" | "execute", program: string): Verdict;
  /** Throws if the rules keep this file from being read: a template, or the file of a condition. */
  checkRead?(path: string): Promise<void>;
  /** Asks where the person reads, while the screen asks too. With neither this nor `watched`, "ask" refuses. */
  ask?(question: Approval, signal: AbortSignal): Promise<Answer>;
  /** A person is at the screen, so a confirmation can be asked there even without `ask`. */
  watched?: boolean;
  /** Hears what is being waited for. */
  progress?(message: string): void;
  /**
   * Deals with something that may come up at any moment, as a flow's handlers do. It is called with each look before
   * the input and during a wait, and says whether it did anything. The action then looks again.
   */
  interrupt?(desk: Interrupting): Promise<boolean>;
  origin?: Origin;
  /** The flow's folder, where templates are looked up first. */
  folder?: string;
  /** Report what changed in the window. A flow does not need that, and is quicker without. */
  describe?: boolean;
}

/** What `Caller.interrupt` may do in the middle of another action. */
export interface Interrupting {
  /** Judges the look that was just taken. It neither waits nor logs. */
  holds(condition: Condition): Promise<boolean>;
  /** Like `Hands.perform`, but at once. */
  perform(action: Action, caller: Caller): Promise<Outcome>;
}

/** One press within an action. */
export interface Press {
  /** Such as `click`, `double-click`, `Control+a` or `scroll 3 down, 0 right`. */
  what: string;
  /** The title of the window that got it. */
  window: string;
  element?: string;
  point?: Point;
}

export type Method = "accessibility" | "template" | "ocr" | "point";

export interface Match {
  method: Method;
  score: number;
  box: Box;
  /** Where the pointer went. */
  point: Point;
}

/** `unverified` was done, but nothing proves its effect: there was no `expect`, or OCR cannot be sure. */
export type Status = "verified" | "unverified" | "failed" | "refused" | "stopped";

export interface Outcome {
  status: Status;
  /** What happened. For a failure: what was expected, and what was there. */
  message: string;
  /** The same as a code and data. An unexpected error has none. */
  code?: Code;
  data?: MessageData;
  /** Further sentences at the end of `message`, such as what covers the window. */
  notes?: { code: Code; data: MessageData }[];
  /** Set when a `wait` failed only because its condition did not come true in time. */
  timedOut?: boolean;
  /** Nothing was done, because the desktop is locked or black or another run holds the mouse. Later it may work. */
  deferred?: boolean;
  /** The rules that would have allowed it, where nobody could be asked. */
  needs?: string[];
  program?: string;
  window?: string;
  /** What `read` read. */
  value?: string;
  match?: Match;
  /** The action without refs or points. A template cut for it is the absolute path of a file in the audit folder. */
  durable?: Action;
  /** What was waited for, in order. */
  waits: string[];
  /** The first hundred presses of the action, in order. */
  presses?: Press[];
  retries: number;
  /** Lines of the snapshot that came (`+`) and went (`-`), if the caller asked for them. */
  changes?: string[];
  /** In all, and the part of it spent waiting for the program or the person. */
  ms: number;
  waitedMs: number;
}

export function succeeded(outcome: { status: Status | "unfinished" }): boolean {
  return outcome.status === "verified" || outcome.status === "unverified";
}
