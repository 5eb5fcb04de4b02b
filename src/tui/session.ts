import type { Setup } from "../config/load.ts";
import { t } from "../messages/telling.ts";
import { EXIT, Failure, messageOf } from "../platform/errors.ts";
import type { Conversation } from "./conversation.ts";
import { choose } from "./dialogs.ts";
import { createCompleter } from "./input/completion.ts";
import { Composer } from "./input/composer.ts";
import { addToHistory, historyFile, readHistory } from "./input/history.ts";
import type { Key } from "./input/keys.ts";
import type { Screen } from "./screen.ts";
import { statusRows } from "./status.ts";

const CONFIRM_MILLISECONDS = 2000;
const DOUBLE_PRESS_MILLISECONDS = 800;

/** Shows the prompt, which takes keys at once, and then loads the conversation and its agent in the background. */
export class Session {
  private readonly ended = Promise.withResolvers<number>();
  private readonly loaded = Promise.withResolvers<Conversation>();
  private conversation: Conversation | undefined;
  private readonly composer: Composer;
  private history: string[] | undefined;
  private lastEscape = 0;
  private quitting: NodeJS.Timeout | undefined;
  private readonly screen: Screen;
  private readonly setup: Setup;
  private readonly reload: () => Promise<Setup>;

  constructor(screen: Screen, setup: Setup, reload: () => Promise<Setup>) {
    this.screen = screen;
    this.setup = setup;
    this.reload = reload;
    this.composer = new Composer({
      history: () => this.history ?? this.keepHistory(readHistory),
      complete: createCompleter(setup.project, {
        commands: () => this.conversation?.commandOptions() ?? [],
        resources: () => this.conversation?.resources,
        changed: () => screen.update(0),
      }),
      submit: (text) => {
        void this.loaded.promise.then((conversation) => {
          conversation.submit(text);
          this.keepHistory((file) => addToHistory(file, text));
        });
      },
      leave: (key) => this.leave(key),
      status: (width) =>
        statusRows(
          this.conversation?.agent.status(),
          setup.project,
          this.quitting ? t("terminal.again_quits") : "",
          width,
        ),
    });
  }

  /** Gives the exit code when the user quits. With an empty `resume`, the user picks the session. */
  async run(prompt: string, resume?: string | true): Promise<number> {
    const { screen, composer, reload } = this;
    screen.intercept = (key) => this.shortcut(key);
    screen.open(composer);
    await screen.drawn();
    const { Conversation } = await import("./conversation.ts");
    const conversation = new Conversation({ screen, composer, reload, quit: () => this.ended.resolve(EXIT.done) });
    const session = resume === "" ? await this.pickSession() : resume;
    if (resume === "" && !session) return EXIT.stopped;
    await conversation.open(this.setup, session);
    this.conversation = conversation;
    screen.activity = (width) => conversation.activity(width);
    if (prompt) conversation.submit(prompt);
    this.loaded.resolve(conversation);
    screen.update(0);
    return this.ended.promise;
  }

  async close(): Promise<void> {
    await this.conversation?.close();
  }

  private async pickSession(): Promise<string | undefined> {
    const { chooseSession, sessionOptions } = await import("./commands/sessions.ts");
    const options = sessionOptions(this.setup);
    if (options.length === 0) throw new Failure("agent.no_sessions", { project: this.setup.project });
    return chooseSession(this.screen, options);
  }

  private async searchHistory(): Promise<void> {
    const entries = (this.history ?? this.keepHistory(readHistory)).toReversed();
    const options = entries.map((entry) => ({ label: entry, value: entry }));
    const chosen = await choose(this.screen, { title: t("terminal.earlier_messages"), options, search: true });
    // A draft that was begun stays, under what was found.
    if (chosen) this.composer.restore([chosen]);
  }

  private async editOutside(): Promise<void> {
    const { editOutside } = await import("./input/outside-editor.ts");
    await this.screen
      .lend(() => this.composer.replace(editOutside(this.composer.message)))
      .catch((error) => this.conversation?.transcript.error(messageOf(error)));
  }

  private shortcut({ name }: Key): boolean {
    const isWriting = this.screen.focused === this.composer;
    // The Windows console does not always tell Shift+Tab from Tab.
    if (name === "shift+tab" || name === "alt+m") void this.loaded.promise.then((each) => each.switchMode());
    else if (name === "ctrl+o") this.conversation?.transcript.unfold();
    else if (name === "ctrl+r" && isWriting) void this.searchHistory();
    else if (name === "ctrl+g" && isWriting) void this.editOutside();
    else if (name === "ctrl+b" && isWriting && !this.composer.text) this.conversation?.agent.sendToBackground();
    else if (name === "ctrl+z" && process.platform !== "win32") void this.screen.lend(() => process.kill(0, "SIGTSTP"));
    else return false;
    return true;
  }

  private leave(key: string): void {
    if (key === "ctrl+d") this.ended.resolve(EXIT.done);
    else if (key === "ctrl+c" && this.quitting) this.ended.resolve(EXIT.stopped);
    else if (key === "escape" && this.conversation && !this.conversation.isWorking)
      this.escapeWhileIdle(this.conversation);
    else this.conversation?.interrupt();
    if (key !== "ctrl+c") return;
    this.quitting = setTimeout(() => {
      this.quitting = undefined;
      this.screen.update(0);
    }, CONFIRM_MILLISECONDS);
  }

  private escapeWhileIdle(conversation: Conversation): void {
    const isSecond = Date.now() - this.lastEscape < DOUBLE_PRESS_MILLISECONDS;
    this.lastEscape = isSecond ? 0 : Date.now();
    if (isSecond && !this.composer.text) conversation.submit("/rewind");
  }

  /** A history that cannot be read or written is no reason to stop working. */
  private keepHistory(use: (file: string) => string[]): string[] {
    try {
      this.history = use(historyFile(this.setup.home, this.setup.project));
    } catch (error) {
      if (!this.history) this.conversation?.transcript.notice(t("terminal.history_off", { cause: messageOf(error) }));
      this.history ??= [];
    }
    return this.history;
  }
}
