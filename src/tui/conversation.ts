import { openAgent } from "../agent/agent.ts";
import type { Agent, Prompt } from "../agent/api.ts";
import { typedPart, withAttachments } from "../agent/attachments.ts";
import type { AgentEvent } from "../agent/events.ts";
import { eventsOf } from "../agent/history/replay.ts";
import { findSavedPrompts } from "../agent/saved-prompts.ts";
import { findSkills, skillFolders } from "../agent/skills.ts";
import type { Setup } from "../config/load.ts";
import { currentPlan } from "../kanban/brief.ts";
import type { Task } from "../kanban/task.ts";
import { t } from "../messages/telling.ts";
import { explainError } from "../platform/error-log.ts";
import { messageOf } from "../platform/errors.ts";
import { type Mode, readFilter } from "../policy/decide.ts";
import { type Command, commandsOf, findCommand } from "./commands/index.ts";
import type { Option } from "./dialogs.ts";
import { mentionOf } from "./input/completion.ts";
import type { Composer } from "./input/composer.ts";
import { clip } from "./lines.ts";
import { Transcript } from "./output/transcript.ts";
import { offerToProceed } from "./plan.ts";
import { putQuestion } from "./question.ts";
import type { Activity, Screen } from "./screen.ts";
import { MODES, planRows, progressText } from "./status.ts";
import { dim, dotted, spinner } from "./theme.ts";

export interface Terminal {
  screen: Screen;
  composer: Composer;
  reload(): Promise<Setup>;
  quit(): void;
}

export type Offers = Awaited<ReturnType<Agent["offers"]>>;

const REPLAYED_MESSAGES = 100;
/** After this long the user has probably turned to something else. */
const BELL_MILLISECONDS = 10_000;

/** Connects one agent at a time to the screen. It draws the agent's events, and acts on what the user enters in order. */
export class Conversation {
  // Both are set by `open`.
  agent!: Agent;
  setup!: Setup;
  readonly terminal: Terminal;
  readonly transcript: Transcript;
  commands: Command[] = [];
  offers: Offers = [];
  resources: Option<string>[] = [];
  private plan: Task[] = [];
  /** What was entered and has not been acted on. */
  private waiting: string[] = [];
  /** Messages that the agent holds for its next step. */
  private queued: string[] = [];
  private draining = false;
  private work: { label: string; since: number; turn: boolean; progress?: string } | undefined;
  private planOffer: AbortController | undefined;
  private question: AbortController | undefined;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
    this.transcript = new Transcript(terminal.screen);
  }

  /** Starts or resumes a session. The one before is kept if that fails. */
  async open(setup: Setup, resume?: string | true): Promise<void> {
    const agent = await openAgent({ setup, attended: true, resume, onEvent: (event) => this.receive(event) });
    const before: Agent | undefined = this.agent;
    this.agent = agent;
    this.setup = setup;
    if (before && !resume) agent.setMode(before.status().mode);
    await before?.close();
    const history = agent.history();
    if (resume) this.transcript.note(t("terminal.resumed", { session: agent.session }));
    if (history.length > REPLAYED_MESSAGES)
      this.transcript.note(t("terminal.showing_last", { count: REPLAYED_MESSAGES }));
    for (const event of history.slice(-REPLAYED_MESSAGES).flatMap((message) => eventsOf(message, agent)))
      this.transcript.add(event);
    this.transcript.end();
    this.refreshPlan();
    const { skills } = await findSkills(skillFolders(setup.project, setup.home));
    const saved = await findSavedPrompts(setup.project, setup.home);
    for (const problem of saved.problems) this.transcript.notice(problem);
    const offer = (offers: Offers) => {
      if (agent !== this.agent) return;
      this.offers = offers;
      this.commands = commandsOf(skills, saved.skills, offers);
      this.resources = resourcesOf(offers);
      this.terminal.screen.update();
    };
    offer([]);
    agent.offers().then(offer, (error) => this.transcript.notice(messageOf(error)));
  }

  async close(): Promise<void> {
    this.agent.interrupt();
    await this.agent.close();
    if (this.agent.history().length > 0)
      console.log(dim(`\n${t("terminal.to_go_on", { session: this.agent.session })}`));
  }

  get isWorking(): boolean {
    return this.work !== undefined;
  }

  submit(text: string): void {
    this.planOffer?.abort();
    if (this.work?.turn && findCommand(this.commands, text)?.command?.anytime) void this.act(text);
    else {
      this.waiting.push(text);
      void this.drain();
    }
  }

  /** Stops the agent. Whatever it had not seen goes back into the draft. */
  interrupt(): void {
    if (!this.work) return;
    const unseen = this.agent.interrupt().map(({ text }) => typedPart(text));
    this.terminal.composer.restore([...unseen, ...this.waiting.splice(0)]);
    this.queued = [];
  }

  switchMode(): void {
    this.planOffer?.abort();
    const modes = Object.keys(MODES) as Mode[];
    this.agent.setMode(modes[(modes.indexOf(this.agent.status().mode) + 1) % modes.length] ?? "ask");
    this.terminal.screen.update(0);
  }

  commandOptions(): Option<string>[] {
    return this.commands.map(({ name, about }) => ({ label: `/${name}`, detail: about, value: `/${name}` }));
  }

  activity(width: number): Activity {
    const now = Date.now();
    const rows = this.transcript.open(now);
    if (this.question) return { rows: [], animated: false };
    const { work } = this;
    if (work) {
      const detail = dotted(
        t("terminal.elapsed", { seconds: Math.floor((now - work.since) / 1000) }),
        t("terminal.esc_stops"),
      );
      rows.push("", `${spinner(now)} ${clip(work.progress ?? work.label, width - 24)} ${dim(detail)}`);
    }
    const pending = [...this.queued, ...this.waiting].map((text) =>
      dim(`  ${clip(t("terminal.queued", { text }), width - 2)}`),
    );
    return { rows: [...rows, ...pending, ...planRows(this.plan, width), ""], animated: Boolean(work) };
  }

  /** Shows a spinner while the agent does something that Esc can stop. */
  async during<T>(label: string, operation: () => Promise<T>, turn = false): Promise<T> {
    const since = Date.now();
    this.work = { label, since, turn };
    this.terminal.screen.update(0);
    try {
      return await operation();
    } finally {
      this.work = undefined;
      if (Date.now() - since > BELL_MILLISECONDS) this.terminal.screen.bell();
      this.terminal.screen.update(0);
    }
  }

  /** Calls a tool for the user, and shows all of its output. */
  async callTool(name: string, args: Record<string, unknown>): Promise<void> {
    this.transcript.showNextOutput();
    await this.during(t("terminal.running"), () => this.agent.callTool(name, args));
  }

  /** Starts a turn, or adds to the one that is running. It does not wait for the turn's end. */
  send(prompt: Prompt): void {
    if (this.work?.turn) {
      this.queued.push(typedPart(prompt.text));
      this.agent.queue(prompt);
      return;
    }
    void this.during(t("terminal.working"), () => this.agent.prompt(prompt), true).then(({ status }) => {
      const unseen = this.agent.interrupt();
      this.queued = [];
      if (status === "done") for (const each of unseen) this.send(each);
      else this.terminal.composer.restore([...unseen.map(({ text }) => typedPart(text)), ...this.waiting.splice(0)]);
      const hasPlan = status === "done" && this.agent.status().mode === "plan";
      if (!hasPlan || unseen.length + this.waiting.length > 0) return this.drain();
      this.planOffer = new AbortController();
      return offerToProceed(this, this.planOffer.signal);
    });
  }

  /** Acts on what is waiting. A message joins a running turn, but a command waits until the turn ends. */
  private async drain(): Promise<void> {
    if (this.draining) return;
    this.draining = true;
    for (let text = this.waiting[0]; text !== undefined; text = this.waiting[0]) {
      if (this.work && (text.startsWith("!") || findCommand(this.commands, text))) break;
      this.waiting.shift();
      await this.act(text);
    }
    this.draining = false;
  }

  private async act(text: string): Promise<void> {
    const called = findCommand(this.commands, text);
    try {
      if (called) await called.run(this);
      else if (text.startsWith("!")) await this.runShell(text.slice(1).trim());
      else this.send(await this.attach(text));
    } catch (error) {
      this.transcript.error(explainError(error, this.setup.home));
      if (!called?.command && !text.startsWith("!")) this.terminal.composer.restore([text]);
    }
    this.terminal.screen.update(0);
  }

  private async runShell(command: string): Promise<void> {
    if (!command) return this.transcript.note(t("terminal.empty_shell_command"));
    await this.callTool("shell__run", { command });
  }

  attach(text: string): Promise<Prompt> {
    const { agent, setup } = this;
    return withAttachments(text, {
      project: setup.project,
      mayRead: readFilter({ ...setup, ...agent.status() }),
      resource: (name) => {
        const { server } = this.offers.find((offer) => name.startsWith(`${offer.server}:`)) ?? {};
        return server ? agent.readResource(server, name.slice(server.length + 1)) : undefined;
      },
    });
  }

  private receive(event: AgentEvent): void {
    this.transcript.add(event);
    if (this.work) this.work.progress = event.type === "progress" ? progressText(event) : undefined;
    if (event.type === "user" && typedPart(event.text) === this.queued[0]) this.queued.shift();
    if (event.type === "question") void this.ask(event);
    if (event.type === "answered") this.question?.abort();
    if (event.type === "result" || (event.type === "tool_end" && event.kind === "board")) this.refreshPlan();
    this.terminal.screen.update();
  }

  private async ask({ id, server, question }: Extract<AgentEvent, { type: "question" }>): Promise<void> {
    const { screen, composer } = this.terminal;
    const asking = new AbortController();
    this.question = asking;
    const answer = await putQuestion(screen, server, question, { signal: asking.signal, guard: composer }).catch(
      (error) => {
        this.transcript.error(t("terminal.question_not_shown", { server, cause: messageOf(error) }));
        return { action: "decline" } as const;
      },
    );
    if (this.question === asking) this.question = undefined;
    if (asking.signal.aborted) return;
    if (answer.action === "cancel" && question.kind === "approval") this.interrupt();
    else this.agent.answer(id, answer);
  }

  private refreshPlan(): void {
    try {
      this.plan = currentPlan(this.setup.project);
    } catch {
      // The agent reports a board that cannot be opened.
      this.plan = [];
    }
  }
}

function resourcesOf(offers: Offers): Option<string>[] {
  return offers.flatMap(({ server, resources }) =>
    resources.map(({ uri, name }) => ({
      label: `${server}:${uri}`,
      detail: name,
      value: mentionOf(`${server}:${uri}`),
    })),
  );
}
