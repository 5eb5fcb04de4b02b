import { join } from "node:path";
import type { GuiConfig } from "../../config/sections/gui.ts";
import type { Desktop, Program, Window } from "../../desktop/types.ts";
import type { WindowName } from "../../messages/en/gui/phrases.ts";
import { sentence } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { selfCommand } from "../../platform/self.ts";
import { Refused } from "../../policy/authorize.ts";
import type { Caller, Verdict } from "../types.ts";
import { askToConfirm } from "./confirmation.ts";
import { identitiesOf, isJava, programName, REAL_PROGRAM, refersTo, runsCode } from "./whitelist.ts";

/** The caller and the settings that an action is judged by. */
export interface GuardedCall {
  caller: Caller;
  config: GuiConfig;
  /** Also aborts at the failsafe. */
  signal: AbortSignal;
}

/** The whitelist and the confirmation, and what the user has granted so far. */
export class Guard {
  readonly #desktop: Desktop;
  readonly #home: string;
  /** Entries that the user added on the spot. The config in force was read before that. */
  readonly #added: string[] = [];
  /** The file that each process of ours was started from. A wrapper script becomes another executable. */
  readonly #launched = new Map<number, string>();
  /** The answers that last until the turn ends. */
  readonly #granted = new Set<string>();
  #turn: string | undefined;
  #terminal = { verdicts: new Map<number, boolean>(), until: 0 };

  constructor(desktop: Desktop, home: string) {
    this.#desktop = desktop;
    this.#home = home;
  }

  enterTurn(turn: string | undefined): void {
    if (turn !== this.#turn) this.#granted.clear();
    this.#turn = turn;
  }

  noteLaunch(pid: number, file: string): void {
    this.#launched.set(pid, file);
  }

  entries({ config }: GuardedCall): string[] {
    return [...config.whitelist, ...this.#added];
  }

  /** Whether the window is Deskhand's own, or the terminal that it runs in. */
  isOwn({ id, owner, program: { path, args } }: Window): boolean {
    const self = selfCommand([]);
    if (path === self.command && self.args.every((arg) => args.includes(arg))) return true;
    // Finding the terminal lists all windows, and every capture needs the answer, so it is cached for a second.
    if (performance.now() > this.#terminal.until)
      this.#terminal = { verdicts: new Map(), until: performance.now() + 1000 };
    const { verdicts } = this.#terminal;
    const verdict = verdicts.get(id) ?? this.#desktop.ownTerminal().some((own) => own === id || own === owner);
    verdicts.set(id, verdict);
    return verdict;
  }

  isListed(call: GuardedCall, program: Program): boolean {
    return this.#listedAs(call, program).length > 0;
  }

  /** The check of every look and every input. It asks nobody. */
  allows(call: GuardedCall, window: Window): boolean {
    const { program } = window;
    const name = programName(program);
    if (!this.isListed(call, program) || this.#verdictOn(call, program) === "deny" || this.isOwn(window)) return false;
    const verdict = this.#runsCode(call, program) ? call.caller.permit("execute", name) : "allow";
    return verdict === "allow" || (verdict === "ask" && this.#granted.has(`execute ${name}`));
  }

  /** Returns once `allows` holds for the window, which may take a question to the user. */
  async admitWindow(call: GuardedCall, window: Window): Promise<void> {
    if (this.isOwn(window)) throw new Refused("gui.own_window");
    await this.admit(call, window.program);
    assertReachable(window);
  }

  async admit(call: GuardedCall, program: Program, { isCode = false } = {}): Promise<void> {
    const name = programName(program);
    if (this.#verdictOn(call, program) === "deny") throw new Refused("gui.denied", { name });
    if (!this.isListed(call, program)) await this.#offerToList(call, program);
    if (!isCode && !this.#runsCode(call, program)) return;
    const verdict = call.caller.permit("execute", name);
    if (verdict === "allow" || (verdict === "ask" && this.#granted.has(`execute ${name}`))) return;
    if (verdict === "deny") throw new Refused("gui.execute_denied", { name });
    if (!call.caller.ask) throw new Refused("gui.execute_needed", { name }).needing(["execute"]);
    if (!(await agrees(call, sentence("gui.execute_title", { name }), sentence("gui.execute_question", { name })))) {
      throw new Refused("gui.execute_declined", { name });
    }
    this.#granted.add(`execute ${name}`);
  }

  needsConfirmation(call: GuardedCall, program: Program): boolean {
    const isGranted = this.#namesOf(program).some((name) => this.#granted.has(`gui ${name}`));
    return call.config.confirm && this.#verdictOn(call, program) !== "allow" && !isGranted;
  }

  /** Throws unless the user says yes. */
  async confirm(call: GuardedCall, program: Program, action: string, spot: Box): Promise<void> {
    const name = programName(program);
    if ((await askToConfirm(this.#desktop, call, { program, name, action, spot })) === "all")
      this.#granted.add(`gui ${name}`);
  }

  /** Names a window that is not the run's. The model may not read its title, so only the program is named. */
  describe(window: Window): WindowName {
    return this.isOwn(window) ? { kind: "deskhand" } : { kind: "program", name: programName(window.program) };
  }

  /** A rule about a launcher is also about the process that does its work. */
  #namesOf(program: Program): string[] {
    const name = programName(program);
    const launcher = this.#launched.get(program.pid);
    const launcherName = launcher && programName({ ...program, path: launcher, args: [] });
    return [...new Set([name, name.replace(REAL_PROGRAM, ""), launcherName || name])];
  }

  #verdictOn({ caller }: GuardedCall, program: Program): Verdict {
    const verdicts = this.#namesOf(program).map((name) => caller.permit("gui", name));
    return verdicts.includes("deny") ? "deny" : verdicts.includes("allow") ? "allow" : "ask";
  }

  #listedAs(call: GuardedCall, program: Program): string[] {
    const starters = [program, ...(isJava(program) ? program.ancestors : [])];
    const files = [...starters.flatMap(({ pid }) => this.#launched.get(pid) ?? []), ...identitiesOf(program)];
    return files.filter((file) => this.entries(call).some((entry) => refersTo(entry, file)));
  }

  /** A script that is listed by its own name is a program like any other. Its interpreter is not. */
  #runsCode(call: GuardedCall, program: Program): boolean {
    const isHost = identitiesOf(program).length > 1 || isJava(program);
    return this.#listedAs(call, program).every(runsCode) || (!isHost && runsCode(program.path));
  }

  async #offerToList(call: GuardedCall, program: Program): Promise<void> {
    const name = programName(program);
    const file = join(this.#home, "agent.config.yaml");
    const preview = sentence("gui.whitelist_question", { program: identitiesOf(program)[0], file });
    const mayAsk = program.path !== "" && !this.#granted.has(`unlisted ${name}`);
    if (!mayAsk || !(await agrees(call, sentence("gui.whitelist_title", { name }), preview))) {
      this.#granted.add(`unlisted ${name}`);
      if (program.path === "") throw this.#desktop.missingLibrary() ?? new Refused("gui.unknown_program");
      throw new Refused("gui.unlisted", { name });
    }
    (await import("./allow.ts")).addToWhitelist(this.#home, name);
    this.#added.push(name);
  }
}

async function agrees({ caller, signal }: GuardedCall, title: string, preview: string): Promise<boolean> {
  const answer = await caller.ask?.({ kind: "approval", title, preview, format: "text", rules: [] }, signal);
  signal.throwIfAborted();
  return answer?.action === "accept";
}

export function assertReachable({ elevated, program }: Window): void {
  if (!elevated) return;
  throw new Failure("gui.elevated", { name: programName(program) });
}
