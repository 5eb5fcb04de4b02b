import { addAbortListener, setMaxListeners } from "node:events";
import { mergeModels } from "../config/load.ts";
import type { ModelConfig } from "../config/schema.ts";
import { type Presence, startPresence } from "../kanban/presence.ts";
import { plainContent } from "../mcp/content.ts";
import { type BackgroundCommand, TO_BACKGROUND_NOTIFICATION, type ToolKind } from "../mcp/extension.ts";
import type { ContentBlock } from "../mcp/types.ts";
import { sentence } from "../messages/index.ts";
import { type PlannedModel, planModel } from "../model/endpoint.ts";
import type { Message, ToolMessage } from "../model/types.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { findShell } from "../platform/shell.ts";
import type { Mode } from "../policy/decide.ts";
import type { Answer } from "../policy/question.ts";
import type { Agent, AgentOptions, AgentStatus, PastTurn, Prompt, Rewind, ServerStatus, TurnOptions } from "./api.ts";
import { Approvals } from "./approvals.ts";
import type { AgentEvent, RunResult } from "./events.ts";
import { tokensOf } from "./history/context.ts";
import { Conversation } from "./history/conversation.ts";
import type { SessionHooks } from "./hooks/session.ts";
import { SessionPreamble } from "./preamble.ts";
import { Stepper } from "./stepper.ts";
import { Stop } from "./stop.ts";
import { Catalogue } from "./tools/catalogue.ts";
import { checkDenyRules } from "./tools/deny-rules.ts";
import { type ToolboxHost, toolbox } from "./tools/toolbox.ts";
import { runTurn } from "./turn.ts";
import { turnHost } from "./turn-host.ts";

/** Opens a new session, or an earlier one. Nothing starts yet; it throws where the setup cannot work. */
export async function openAgent(options: AgentOptions): Promise<Agent> {
  findShell(options.setup.config.shell.program);
  checkDenyRules(options.setup.config, options.programTools !== undefined);
  if (options.setup.config.shell.sandbox) (await import("../platform/sandbox.ts")).requireSandbox();
  const session = new Session(options);
  if (Object.keys(options.setup.config.hooks).length > 0) await session.startHooks(options.resume !== undefined);
  return session;
}

/** Holds the parts of one conversation together, and lets one operation at a time use them. */
class Session implements Agent {
  readonly session: string;
  readonly #host: ToolboxHost;
  readonly #presence: Presence;
  readonly #preamble: SessionPreamble;
  #planned: PlannedModel;
  #stepper: Stepper | undefined;
  #running: { abort: AbortController; ended: Promise<unknown> } | undefined;
  #queued: Prompt[] = [];
  #warnedOfBoard = false;
  #uncovered: string | undefined;
  #background: BackgroundCommand[] = [];
  #hooks: SessionHooks | undefined;

  constructor({ setup, attended, resume, filesServer, programTools, firstUnsaved, onEvent }: AgentOptions) {
    this.#planned = planModel(setup.config.model, setup.home);
    const conversation = new Conversation(setup, resume);
    const onProblem = (error: unknown): void => this.#warnOfBoard(error);
    const presence = startPresence({ session: conversation.id, folder: setup.project, onProblem });
    const emit = (event: AgentEvent): void => {
      if (event.type === "question") this.#hooks?.notify(event.question);
      tellPresence(presence, event);
      onEvent(event);
    };
    const approvals = new Approvals(setup, attended, emit);
    // An unattended run has only the rights that it was started with.
    if (attended) approvals.mode = conversation.mode;
    const background = (commands: BackgroundCommand[]): void => {
      this.#background = commands;
      emit({ type: "background", commands });
    };
    const stop = (reason: string): void => void this.#stop(new Stop("stopped", "agent.stopped", { reason }));
    const catalogue = new Catalogue(
      {
        setup,
        filesServer,
        programTools,
        stop,
        background,
        async ask(server, question, signal) {
          if (question.kind === "form" || !question.overwrites) return approvals.ask(server, question, signal);
          const unsaved = await firstUnsaved?.(question.overwrites, signal);
          return unsaved ? { action: "decline", reason: unsaved } : { action: "accept" };
        },
        warn: (message) => this.#warn(message),
      },
      conversation.loaded,
    );
    const model: ToolboxHost["model"] = () =>
      this.#stepper && { window: this.#stepper.window, small: this.#stepper.model.small, tools: this.#stepper.tools };
    this.session = conversation.id;
    this.#presence = presence;
    const scope: ToolboxHost["scope"] = () => ({
      session: conversation.id,
      turn: conversation.turn,
      prompt: conversation.prompt,
    });
    const watch: ToolboxHost["watch"] = async (work, signal) =>
      (await import("../checkpoints/watch.ts")).watching(
        { ...setup, ...scope() },
        work,
        (note) => this.#warnUncovered(note),
        signal,
      );
    const granted = (): string[] => this.#preamble.granted;
    this.#host = {
      setup,
      catalogue,
      conversation,
      approvals,
      granted,
      model,
      emit,
      scope,
      watch,
      idOf: ({ id }) => id,
      inEditor: firstUnsaved && true,
      warnUncovered: (note) => this.#warnUncovered(note),
    };
    this.#preamble = new SessionPreamble(this.#host, onProblem);
  }

  async startHooks(isResumed: boolean): Promise<void> {
    const { SessionHooks } = await import("./hooks/session.ts");
    this.#hooks = await SessionHooks.start(this.#host, isResumed, (reason) => this.#running?.abort.abort(reason));
  }

  prompt(prompt: Prompt, { check, signal }: TurnOptions = {}): Promise<RunResult> {
    return this.#exclusive(async (abort) => {
      const { conversation, approvals } = this.#host;
      const prepare = (): Promise<Stepper> => {
        // Nearly every task begins by reading, and that server starts while the model thinks.
        void this.#client("files").catch(() => {});
        conversation.keepMode(approvals.mode);
        conversation.tellPlanning(approvals.mode === "plan");
        const context = this.#hooks?.takeStartContext();
        if (context) conversation.note(context);
        return this.#ready(abort.signal);
      };
      let prepared: Promise<Stepper> | undefined;
      const parts = {
        prepare: () => (prepared ??= prepare()),
        contextWindow: () => this.status().context.window,
        takeQueued: () => this.#queued.splice(0),
        hasQueued: () => this.#queued.length > 0,
      };
      const interrupt = (): void => abort.abort(new Stop("stopped", "agent.interrupted"));
      if (signal?.aborted) interrupt();
      using _ = signal && addAbortListener(signal, interrupt);
      return await runTurn(prompt, await turnHost(this.#host, parts, this.#hooks, check), abort);
    });
  }

  queue(prompt: Prompt): void {
    this.#queued.push(prompt);
  }

  interrupt(): Prompt[] {
    return this.#stop(new Stop("stopped", "agent.interrupted"));
  }

  answer(id: string, answer: Answer): void {
    this.#host.approvals.answer(id, answer);
  }

  callTool(name: string, args: Record<string, unknown>): Promise<ToolMessage> {
    return this.#exclusive(async ({ signal }) => {
      this.#host.conversation.offerTitle(typeof args.command === "string" ? `!${args.command}` : name);
      const host = { ...this.#host, scope: () => ({ ...this.#host.scope(), byUser: true }) };
      const result = await toolbox(host, true).run({ id: `user_${Date.now()}`, name, arguments: args }, signal);
      this.#host.conversation.note(`The user ran ${name} ${JSON.stringify(args)}, which gave:\n${result.text}`);
      return result;
    });
  }

  compact(): Promise<void> {
    return this.#exclusive(async ({ signal }) => {
      if (this.history().length < 2) throw new Failure("agent.nothing_to_compact");
      await (await this.#ready(signal)).compact(signal);
    });
  }

  undo(): Promise<string> {
    return this.#exclusive(async () =>
      (await import("./rewind.ts")).undoInSession("undo", this.#host.setup, this.#host.conversation),
    );
  }

  redo(): Promise<string> {
    return this.#exclusive(async () =>
      (await import("./rewind.ts")).undoInSession("redo", this.#host.setup, this.#host.conversation),
    );
  }

  async pastTurns(): Promise<PastTurn[]> {
    return (await import("./rewind.ts")).pastTurns(this.#host.setup, this.#host.conversation);
  }

  rewind(turn: number, what: Rewind): Promise<string> {
    return this.#exclusive(async () =>
      (await import("./rewind.ts")).rewind(turn, what, this.#host.setup, this.#host.conversation),
    );
  }

  sendToBackground(): void {
    this.#host.catalogue.server("shell")?.tell(TO_BACKGROUND_NOTIFICATION);
  }

  async diff(): Promise<string> {
    return (await import("../checkpoints/diff.ts")).sessionDiff(this.#host.setup, this.session);
  }

  setMode(mode: Mode): void {
    this.#host.approvals.mode = mode;
    this.#host.conversation.keepMode(mode);
  }

  setModel(change: ModelConfig): Promise<void> {
    return this.#exclusive(async () => {
      const { setup } = this.#host;
      const model = mergeModels(setup.config.model, change);
      this.#planned = planModel(model, setup.home);
      this.#host.setup = { ...setup, config: { ...setup.config, model } };
      this.#stepper?.model.close();
      this.#stepper = undefined;
    });
  }

  forgetRule(rule: string): void {
    this.#host.approvals.forget(rule);
  }

  toolKind(name: string): ToolKind {
    return this.#host.catalogue.find(name)?.kind ?? "other";
  }

  status(): AgentStatus {
    const { approvals, conversation } = this.#host;
    const { id, contextWindow } = this.#planned;
    const context = this.#stepper?.context ??
      conversation.context ?? { used: tokensOf(conversation.messages), window: contextWindow };
    return {
      model: this.#stepper?.model.id ?? id,
      mode: approvals.mode,
      permissions: approvals.permissions,
      usage: conversation.usage,
      context,
      sessionRules: approvals.forSession,
      sandbox: this.#host.setup.config.shell.sandbox,
      background: this.#background,
    };
  }

  history(): readonly Message[] {
    return this.#host.conversation.messages;
  }

  servers(): ServerStatus[] {
    const { catalogue } = this.#host;
    return catalogue.servers.map((server) => ({
      name: server.name,
      builtIn: server.builtIn,
      state: server.running ? "running" : server.error ? "failed" : "not started",
      error: server.error,
      loaded: catalogue.isLoaded(server),
      tools: catalogue
        .entries(server)
        .map(({ spec, group }) => ({ name: spec.name, description: spec.description, group })),
    }));
  }

  async offers(): ReturnType<Agent["offers"]> {
    const configured = this.#host.catalogue.servers.filter((server) => !server.builtIn && !server.error);
    await Promise.allSettled(configured.map((server) => server.learnResourcesAndPrompts()));
    return configured.map(({ name, offer }) => ({
      server: name,
      resources: offer?.resources ?? [],
      prompts: offer?.prompts ?? [],
    }));
  }

  async readResource(server: string, uri: string): Promise<Prompt> {
    const contents = await (await this.#client(server)).readResource(uri);
    return plainContent({ content: contents.map((resource): ContentBlock => ({ type: "resource", resource })) });
  }

  async getPrompt(server: string, name: string, args: Record<string, string>): Promise<Prompt> {
    return plainContent({ content: await (await this.#client(server)).getPrompt(name, args) });
  }

  async close(): Promise<void> {
    this.interrupt();
    await this.#running?.ended;
    await this.#hooks?.run("SessionEnd", { reason: "other" });
    this.#stepper?.model.close();
    this.#presence.close();
    this.#host.conversation.close();
    await Promise.all(this.#host.catalogue.servers.map((server) => server.close()));
  }

  #client(name: string) {
    const server = this.#host.catalogue.server(name);
    if (!server) throw new Failure("agent.no_server", { name });
    return server.client();
  }

  #stop(reason: Stop): Prompt[] {
    this.#running?.abort.abort(reason);
    return this.#queued.splice(0);
  }

  #warnOfBoard(error: unknown): void {
    if (!this.#warnedOfBoard) this.#warn(sentence("agent.board_unreadable", { cause: messageOf(error) }));
    this.#warnedOfBoard = true;
  }

  /** What keeps one command from its checkpoint usually keeps them all, so it is said once. */
  #warnUncovered(note: string): void {
    if (note !== this.#uncovered) this.#warn(note);
    this.#uncovered = note;
  }

  #warn(message: string): void {
    this.#host.emit({ type: "warning", message });
  }

  async #exclusive<T>(operation: (abort: AbortController) => Promise<T>): Promise<T> {
    while (this.#running) await this.#running.ended;
    const abort = new AbortController();
    setMaxListeners(0, abort.signal);
    const { promise: ended, resolve } = Promise.withResolvers<void>();
    this.#running = { abort, ended };
    try {
      return await operation(abort);
    } finally {
      for (const server of this.#host.catalogue.servers) server.endTurn();
      this.#running = undefined;
      resolve();
    }
  }

  async #ready(signal: AbortSignal): Promise<Stepper> {
    const { setup, conversation, emit } = this.#host;
    await this.#preamble.findSkills();
    if (!this.#stepper) {
      const model = await (await import("../model/index.ts")).openModel(setup, emit, signal);
      this.#stepper = new Stepper(model, conversation, this.#preamble.for(model), emit);
      this.#stepper.beforeCompaction = async (trigger, signal) =>
        this.#hooks?.run("PreCompact", { trigger, custom_instructions: "" }, { names: [trigger], signal });
    }
    return this.#stepper;
  }
}

function tellPresence(presence: Presence, event: AgentEvent): void {
  if (event.type === "tool_start" || event.type === "tool_end") presence.working(event.type === "tool_start");
  if (event.type === "question")
    presence.waiting(event.question.kind === "approval" ? event.question.title : event.question.message);
  if (event.type === "answered") presence.waiting(undefined);
}
