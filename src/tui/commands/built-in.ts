import { initMessage } from "../../agent/command-prompts.ts";
import { asAscii } from "../../agent/full-width.ts";
import { mergeModels } from "../../config/load.ts";
import { modelNamed } from "../../config/model-name.ts";
import { t } from "../../messages/telling.ts";
import { Failure } from "../../platform/errors.ts";
import type { Conversation } from "../conversation.ts";
import { diffRows } from "../output/diff.ts";
import type { Command } from "./index.ts";
import { showJobs } from "./jobs.ts";
import { showHelp, showPermissions, showServers, showTools } from "./listings.ts";
import { rewind } from "./rewind.ts";
import { chooseSession, sessionOptions } from "./sessions.ts";

export const builtInCommands = (): Command[] => [
  { name: "help", about: t("terminal.about_help"), anytime: true, run: showHelp },
  { name: "model", about: t("terminal.about_model"), run: switchModel },
  { name: "new", about: t("terminal.about_new"), run: startNew },
  { name: "resume", about: t("terminal.about_resume"), run: resume },
  {
    name: "compact",
    about: t("terminal.about_compact"),
    run: (conversation) => conversation.during(t("terminal.compacting"), () => conversation.agent.compact()),
  },
  {
    name: "undo",
    about: t("terminal.about_undo"),
    run: async ({ agent, transcript }) => transcript.note(await agent.undo()),
  },
  {
    name: "redo",
    about: t("terminal.about_redo"),
    run: async ({ agent, transcript }) => transcript.note(await agent.redo()),
  },
  { name: "rewind", about: t("terminal.about_rewind"), run: rewind },
  { name: "jobs", about: t("terminal.about_jobs"), anytime: true, run: showJobs },
  {
    name: "background",
    about: t("terminal.about_background"),
    anytime: true,
    run: ({ agent }) => agent.sendToBackground(),
  },
  { name: "diff", about: t("terminal.about_diff"), run: showDiff },
  { name: "tools", about: t("terminal.about_tools"), anytime: true, run: showTools },
  { name: "mcp", about: t("terminal.about_mcp"), anytime: true, run: showServers },
  { name: "permissions", about: t("terminal.about_permissions"), run: showPermissions },
  {
    name: "init",
    about: t("terminal.about_init"),
    sendsMessage: true,
    run: (conversation, args) => conversation.send(initMessage(args)),
  },
  { name: "board", about: t("terminal.about_board"), anytime: true, run: openBoard },
  { name: "flow", about: t("terminal.about_flow"), run: saveFlow },
  { name: "quit", about: t("terminal.about_quit"), anytime: true, run: ({ terminal }) => terminal.quit() },
];

async function switchModel(conversation: Conversation, name: string): Promise<void> {
  const { agent, setup, terminal, transcript } = conversation;
  const model = name
    ? modelNamed(asAscii(name))
    : await (await import("../first-run.ts")).chooseModel(terminal.screen, setup);
  if (!model) return;
  await conversation.during(t("terminal.switching"), () => agent.setModel(model));
  conversation.setup = { ...setup, config: { ...setup.config, model: mergeModels(setup.config.model, model) } };
  transcript.note(t("terminal.model_switched", { model: agent.status().model }));
}

/** The config is read again, but the model that is in use stays. */
async function reopen(conversation: Conversation, session?: string): Promise<void> {
  const setup = await conversation.terminal.reload();
  await conversation.open({ ...setup, config: { ...setup.config, model: conversation.setup.config.model } }, session);
}

async function startNew(conversation: Conversation): Promise<void> {
  await reopen(conversation);
  conversation.transcript.note(t("terminal.new_session"));
}

async function resume(conversation: Conversation, id: string): Promise<void> {
  if (id) return reopen(conversation, asAscii(id));
  const { agent, setup, terminal, transcript } = conversation;
  const options = sessionOptions(setup).filter(({ value }) => value !== agent.session);
  if (options.length === 0) return transcript.note(t("terminal.no_other_session"));
  const chosen = await chooseSession(terminal.screen, options);
  if (chosen) await reopen(conversation, chosen);
}

async function showDiff({ agent, terminal: { screen }, transcript }: Conversation): Promise<void> {
  const diff = await agent.diff();
  if (diff.trim()) screen.print(["", ...diffRows(diff, screen.width, { names: true })]);
  else transcript.note(t("terminal.no_changes"));
}

async function openBoard({ transcript }: Conversation): Promise<void> {
  const { url, opened } = await (await import("../../companion/show.ts")).showBoard();
  transcript.note(opened ? t("terminal.board_opened") : t("terminal.board_address"));
  transcript.link(url);
}

async function saveFlow(conversation: Conversation, args: string): Promise<void> {
  const [, verb = "", name] = /^(\S+)\s+(.+)$/.exec(args) ?? [];
  if (!name || asAscii(verb).toLowerCase() !== "save") throw new Failure("terminal.flow_usage");
  await conversation.callTool("gui__flow", { save: name });
}
