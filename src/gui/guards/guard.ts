import { join } from "node:path";
import type { GuiConfig } from "../../config/sections/gui.ts";
import type { Desktop, Program, Window } from "../../desktop/types.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { selfCommand } from "../../platform/self.ts";
import { Refused } from "../../policy/authorize.ts";
import type { Caller } from "../types.ts";
import { askToConfirm } from "./confirmation.ts";
import { identitiesOf, isJava, programName, refersTo, runsCode } from "./whitelist.ts";

/** Whose call it is, under which settings. */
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

  isOwn({ id, owner, program: { path, args } }: Window): boolean {
    const self = selfCommand([]);
    if (path === self.command && self.args.every((arg) => args.includes(arg))) return true;
    // Every look asks, and the answer takes a listing of all windows. A window not seen before gets a fresh one.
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
    if (!this.isListed(call, program) || call.caller.permit("gui", name) === "deny" || this.isOwn(window)) return false;
    const verdict = this.#runsCode(call, program) ? call.caller.permit("execute", name) : "allow";
    return verdict === "allow" || (verdict === "ask" && this.#granted.has(`execute ${name}`));
  }

  /** Returns once `allows` holds for the window, which may take the user's word. */
  async admitWindow(call: GuardedCall, window: Window): Promise<void> {
    if (this.isOwn(window)) throw new Refused("That window is Deskhand's own, which no whitelist can allow.");
    await this.admit(call, window.program);
    assertReachable(window);
  }

  async admit(call: GuardedCall, program: Program, { isCode = false } = {}): Promise<void> {
    const name = programName(program);
    if (call.caller.permit("gui", name) === "deny")
      throw new Refused(`A rule denies working ${name}. Do not try to work around this.`);
    if (!this.isListed(call, program)) await this.#offerToList(call, program);
    if (!isCode && !this.#runsCode(call, program)) return;
    const verdict = call.caller.permit("execute", name);
    if (verdict === "allow" || (verdict === "ask" && this.#granted.has(`execute ${name}`))) return;
    const why = `${name} can run any command, so it needs execute as well as the whitelist.`;
    if (verdict === "deny") throw new Refused(`${why} A rule denies that.`);
    if (!call.caller.ask) throw new Refused(`${why} The user can allow it with --allow execute.`).needing(["execute"]);
    if (!(await agrees(call, `Run commands through ${name}`, `${why} Allow that for this turn?`))) {
      throw new Refused(`${why} The user refused.`);
    }
    this.#granted.add(`execute ${name}`);
  }

  needsConfirmation({ caller, config }: GuardedCall, program: Program): boolean {
    const name = programName(program);
    return config.confirm && caller.permit("gui", name) !== "allow" && !this.#granted.has(`gui ${name}`);
  }

  /** Throws unless the user says yes. */
  async confirm(call: GuardedCall, program: Program, action: string, spot: Box): Promise<void> {
    const name = programName(program);
    if ((await askToConfirm(this.#desktop, call, { program, name, action, spot })) === "all")
      this.#granted.add(`gui ${name}`);
  }

  /** The model has no business with an unlisted window's title, so this names only its program. */
  describe(window: Window): string {
    return this.isOwn(window) ? "Deskhand's own window" : programName(window.program);
  }

  howToList(program: Program): string {
    const name = programName(program);
    if (program.path === "") return "The system does not say which program owns that window, so it cannot be listed.";
    return `${name} is not on the whitelist. The user can add it to gui.whitelist in agent.config.yaml, or with: deskhand gui allow ${/\s/.test(name) ? `"${name}"` : name}`;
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
    const preview = `${identitiesOf(program)[0]}\n\nDeskhand may then launch, read and work it. The entry is saved in ${file}.`;
    const mayAsk = program.path !== "" && !this.#granted.has(`unlisted ${name}`);
    if (!mayAsk || !(await agrees(call, `Add ${name} to the whitelist`, preview))) {
      this.#granted.add(`unlisted ${name}`);
      throw new Refused(this.howToList(program));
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
  throw new Failure(
    `${programName(program)} runs as administrator, so Windows would drop the input. Start it without elevation, or Deskhand with it.`,
  );
}
