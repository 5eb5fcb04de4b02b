import { dirname } from "node:path";
import { openTasksText } from "../kanban/brief.ts";
import type { Model } from "../model/types.ts";
import { isInside } from "../platform/paths.ts";
import { type FoundSkills, findSkills, skillFolders } from "./skills.ts";
import { fewTools } from "./small/prompt.ts";
import type { Preamble } from "./stepper.ts";
import { systemPrompt } from "./system-prompt.ts";
import { checkDenyRules } from "./tools/deny-rules.ts";
import type { ToolboxHost } from "./tools/toolbox.ts";

/** Gathers what goes before the conversation in each request: the system prompt and the tools. */
export class SessionPreamble {
  /** Rules that let the model read the skills that it was told of. */
  granted: string[] = [];
  readonly #host: ToolboxHost;
  readonly #onBoardProblem: (error: unknown) => void;
  readonly #brief: string | undefined;
  #skills: FoundSkills = { skills: [], problems: [] };

  /** `brief` is for a sub-agent, in place of the open tasks. */
  constructor(host: ToolboxHost, onBoardProblem: (error: unknown) => void, brief?: string) {
    this.#brief = brief;
    this.#host = host;
    this.#onBoardProblem = onBoardProblem;
  }

  async findSkills(): Promise<void> {
    const { project, home } = this.#host.setup;
    this.#skills = await findSkills(skillFolders(project, home));
  }

  for({ small }: Model): Preamble {
    const { catalogue, conversation } = this.#host;
    return {
      system: () => this.#system(small),
      tools: () => (small ? fewTools(catalogue, conversation.loaded) : catalogue.specs()),
      known: () => catalogue.known(),
    };
  }

  #system(small: boolean): string {
    const { setup, catalogue, approvals, emit } = this.#host;
    const warn = (message: string): void => emit({ type: "warning", message });
    const { skills, problems } = this.#skills;
    problems.forEach(warn);
    for (const { message } of checkDenyRules(
      setup.config,
      catalogue.servers.some(({ isProgram }) => isProgram),
    ))
      warn(message);
    this.granted = skills
      .filter(({ path }) => !isInside(setup.project, path))
      .map(({ path }) => `read(${dirname(path)})`);
    // A small model gets a server's instructions when it loads the server.
    const instructions = small ? [] : catalogue.instructions();
    const openTasks = this.#brief ? undefined : this.#openTasks();
    if (openTasks) catalogue.offerWholeBoard();
    return systemPrompt(setup, {
      attended: approvals.attended && !this.#brief,
      small,
      instructions,
      skills,
      purpose: this.#brief ?? openTasks,
      warn,
    });
  }

  /** The board is a help, and a damaged one must not stop the work. */
  #openTasks(): string | undefined {
    try {
      return openTasksText(this.#host.setup.project, this.#host.conversation.id);
    } catch (error) {
      this.#onBoardProblem(error);
      return undefined;
    }
  }
}
