import type { ContentBlock, StopReason } from "@agentclientprotocol/sdk";
import { openAgent } from "../agent/agent.ts";
import type { Agent, Prompt } from "../agent/api.ts";
import { splitCommand } from "../agent/command-prompts.ts";
import type { AgentEvent, RunResult } from "../agent/events.ts";
import { eventsOf } from "../agent/history/replay.ts";
import type { Setup } from "../config/load.ts";
import { sentence } from "../messages/index.ts";
import { t } from "../messages/telling.ts";
import { Failure, messageOf, UsageError } from "../platform/errors.ts";
import { absolutePath, shownPath } from "../platform/paths.ts";
import { type Mode, readFilter } from "../policy/decide.ts";
import { Buffers } from "./buffers.ts";
import { builtInCommands, type Command, type CommandHost, ownCommands, serverCommands } from "./commands.ts";
import type { Editor } from "./editor.ts";
import { modeState } from "./modes.ts";
import { readPrompt } from "./prompt.ts";
import { putQuestion } from "./questions.ts";
import { Updates } from "./updates.ts";

/** A turn that failed, which the protocol has no stop reason for. */
export class FailedTurn extends Error {
  readonly result: RunResult;

  constructor(result: RunResult) {
    super(result.text);
    this.result = result;
  }
}

/** One conversation in an editor. */
export class EditorSession {
  readonly #editor: Editor;
  readonly #setup: Setup;
  readonly #updates: Updates;
  readonly #buffers: Buffers;
  #agent!: Agent;
  /** What SessionStart hooks said before the editor knew of the session. */
  #early: AgentEvent[] | undefined = [];
  #commands: Command[] = [];
  #cancel = new AbortController();
  #question: AbortController | undefined;

  private constructor(editor: Editor, setup: Setup) {
    this.#editor = editor;
    this.#setup = setup;
    this.#updates = new Updates(editor);
    this.#buffers = new Buffers(editor, setup.config.files.encoding);
  }

  static async open(
    place: Omit<Editor, "sessionId" | "project">,
    setup: Setup,
    resume?: string,
  ): Promise<EditorSession> {
    const editor = { ...place, project: setup.project, sessionId: "" };
    const session = new EditorSession(editor, setup);
    session.#agent = await openAgent({
      setup,
      attended: true,
      resume,
      firstUnsaved: (paths, signal) => session.#buffers.firstUnsaved(paths, signal),
      onEvent: (event) => session.#receive(event),
    });
    editor.sessionId = resume ?? session.#agent.session;
    const own = await ownCommands(session.#commandHost);
    session.#commands = [...builtInCommands(session.#commandHost), ...own.commands];
    for (const message of own.problems) session.#receive({ type: "warning", message });
    return session;
  }

  get id(): string {
    return this.#editor.sessionId;
  }

  get modes(): ReturnType<typeof modeState> {
    return modeState(this.#agent.status().mode);
  }

  replay(): void {
    for (const message of this.#agent.history()) {
      for (const event of eventsOf(message, this.#agent)) this.#updates.replay(event);
    }
    this.#updates.endOpenCalls();
  }

  /** Says what a session begins with. The editor must have its id by now. */
  greet(): void {
    const early = this.#early;
    if (!early) return;
    this.#early = undefined;
    const { untrusted } = this.#setup;
    if (untrusted) this.#updates.notice(t("acp.untrusted", { files: untrusted.files }));
    for (const event of early) this.#receive(event);
    this.#updates.showPlan();
    this.#offer([]);
    serverCommands(this.#commandHost).then(
      (commands) => commands.length > 0 && this.#offer(commands),
      (error) => this.#updates.notice(messageOf(error)),
    );
  }

  async prompt(blocks: ContentBlock[], withdrawn: AbortSignal): Promise<StopReason> {
    this.greet();
    const signal = AbortSignal.any([this.#cancel.signal, withdrawn]);
    // Compaction takes no signal.
    const interrupt = (): void => void this.#agent.interrupt();
    signal.addEventListener("abort", interrupt);
    try {
      const message = await this.#messageOf(blocks, signal);
      signal.throwIfAborted();
      if (typeof message !== "string") return this.#stopReason(await this.#agent.prompt(message, { signal }));
      this.#updates.say(message);
      return "end_turn";
    } catch (error) {
      if (signal.aborted) return "cancelled";
      throw error;
    } finally {
      signal.removeEventListener("abort", interrupt);
      this.#updates.showPlan();
    }
  }

  /** Ends the running prompt, and those that wait behind it. */
  cancel(): void {
    this.#cancel.abort();
    this.#cancel = new AbortController();
  }

  setMode(mode: Mode): void {
    this.#agent.setMode(mode);
    this.#updates.send({ sessionUpdate: "current_mode_update", currentModeId: mode });
    this.#updates.send({ sessionUpdate: "config_option_update", configOptions: this.modes.configOptions });
  }

  close(): Promise<void> {
    this.cancel();
    return this.#agent.close();
  }

  get #commandHost(): CommandHost {
    const setup = this.#setup;
    const { project } = setup;
    return {
      agent: this.#agent,
      setup,
      attachable: () => ({
        project,
        mayRead: readFilter({ ...setup, ...this.#agent.status() }),
        resource: () => undefined,
      }),
      refuseIfUnsaved: async (files, signal) => {
        const unsaved = await this.#buffers.firstUnsaved(
          files.map((file) => absolutePath(project, file)),
          signal,
        );
        if (unsaved) throw new Failure("acp.unsaved", { name: shownPath(project, unsaved) });
      },
    };
  }

  /** A message for the model or, from a command that needs none, the answer. An unknown command is a message. */
  async #messageOf(blocks: ContentBlock[], signal: AbortSignal): Promise<Prompt | string> {
    const { typed, attached } = await readPrompt(blocks, this.#commandHost.attachable());
    if (!typed && !attached.images?.length) throw new UsageError("acp.empty_prompt");
    const { name, args = "" } = splitCommand(typed) ?? {};
    const command = this.#commands.find((known) => known.name.toLowerCase() === name?.toLowerCase());
    const message = command ? await command.run(args, signal) : { text: typed || sentence("acp.only_an_image") };
    if (typeof message === "string") return message;
    const images = [...(message.images ?? []), ...(attached.images ?? [])];
    return { text: message.text + attached.text, ...(images.length > 0 && { images }) };
  }

  #stopReason(result: RunResult): StopReason {
    const { status, error, text } = result;
    if (status === "done") return "end_turn";
    if (status === "failed") throw new FailedTurn(result);
    // Without an error, the text is an answer that was cut off, and has been shown.
    if (error && error.code !== "agent.interrupted") this.#updates.notice(text);
    if (status === "stopped") return "cancelled";
    return !error || error.code === "agent.token_limit" ? "max_tokens" : "max_turn_requests";
  }

  /** The first command of each name wins, so that a project's skill cannot replace a built-in one. */
  #offer(more: Command[]): void {
    const all = [...this.#commands, ...more];
    this.#commands = all.filter((command) => all.find(({ name }) => name === command.name) === command);
    const availableCommands = this.#commands.map(({ run: _, ...shown }) => shown);
    this.#updates.send({ sessionUpdate: "available_commands_update", availableCommands });
  }

  #receive(event: AgentEvent): void {
    if (this.#early) this.#early.push(event);
    else if (event.type === "question") void this.#ask(event);
    else if (event.type === "answered") this.#question?.abort();
    else this.#updates.show(event);
  }

  async #ask({ id, call, server, question }: AgentEvent & { type: "question" }): Promise<void> {
    this.#question = new AbortController();
    const { signal } = this.#question;
    try {
      const answer = await putQuestion(question, {
        editor: this.#editor,
        server,
        call: this.#updates.call(call),
        signal,
      });
      if (signal.aborted) return;
      this.#question = undefined;
      if (answer.action === "accept") this.#updates.updateCall(call, { status: "in_progress" });
      this.#agent.answer(id, answer);
    } catch (cause) {
      if (signal.aborted) return;
      this.#updates.notice(t("acp.question_failed", { server, cause: cause as Error }));
      this.#agent.answer(id, { action: "cancel" });
    }
  }
}
