import { initMessage } from "../../agent/command-prompts.ts";
import { mergeModels } from "../../config/load.ts";
import { modelNamed } from "../../config/model-name.ts";
import { Failure } from "../../platform/errors.ts";
import type { Conversation } from "../conversation.ts";
import { choose } from "../dialogs.ts";
import { diffRows } from "../output/diff.ts";
import type { Command } from "./index.ts";
import { showJobs } from "./jobs.ts";
import { showHelp, showPermissions, showServers, showTools } from "./listings.ts";
import { rewind } from "./rewind.ts";
import { RESUME_DIALOG, sessionOptions } from "./sessions.ts";

export const BUILT_IN: Command[] = [
  { name: "help", about: "Keys and commands", anytime: true, run: showHelp },
  { name: "model", about: "Choose a model, or switch for now with /model NAME", run: switchModel },
  { name: "new", about: "Start a new session", run: startNew },
  { name: "resume", about: "Go on with an earlier session", run: resume },
  {
    name: "compact",
    about: "Summarise the conversation to free context",
    run: (conversation) => conversation.during("Compacting", () => conversation.agent.compact()),
  },
  {
    name: "undo",
    about: "Take back the last turn's file changes",
    run: async ({ agent, transcript }) => transcript.note(await agent.undo()),
  },
  {
    name: "redo",
    about: "Make again what /undo took back",
    run: async ({ agent, transcript }) => transcript.note(await agent.redo()),
  },
  { name: "rewind", about: "Go back to an earlier message: files, conversation or both", run: rewind },
  { name: "jobs", about: "The commands that run in the background", anytime: true, run: showJobs },
  {
    name: "background",
    about: "Let the running command go on in the background",
    anytime: true,
    run: ({ agent }) => agent.sendToBackground(),
  },
  { name: "diff", about: "What this session changed in files", run: showDiff },
  { name: "tools", about: "The tools of each server", anytime: true, run: showTools },
  { name: "mcp", about: "Servers, with their resources and prompts", anytime: true, run: showServers },
  { name: "permissions", about: "The rules in force; forget one", run: showPermissions },
  {
    name: "init",
    about: "Write AGENTS.md for this project",
    sendsMessage: true,
    run: (conversation, args) => conversation.send(initMessage(args)),
  },
  { name: "board", about: "Open the task board", anytime: true, run: openBoard },
  { name: "flow", about: "/flow save NAME keeps this session's desktop actions", run: saveFlow },
  { name: "quit", about: "Leave", anytime: true, run: ({ terminal }) => terminal.quit() },
];

async function switchModel(conversation: Conversation, name: string): Promise<void> {
  const { agent, setup, terminal, transcript } = conversation;
  const model = name ? modelNamed(name) : await (await import("../first-run.ts")).chooseModel(terminal.screen, setup);
  if (!model) return;
  await conversation.during("Switching", () => agent.setModel(model));
  conversation.setup = { ...setup, config: { ...setup.config, model: mergeModels(setup.config.model, model) } };
  transcript.note(`The model is now ${agent.status().model}.`);
}

/** The config is read again, but the model that is in use stays. */
async function reopen(conversation: Conversation, session?: string): Promise<void> {
  const setup = await conversation.terminal.reload();
  await conversation.open({ ...setup, config: { ...setup.config, model: conversation.setup.config.model } }, session);
}

async function startNew(conversation: Conversation): Promise<void> {
  await reopen(conversation);
  conversation.transcript.note("Started a new session.");
}

async function resume(conversation: Conversation, id: string): Promise<void> {
  if (id) return reopen(conversation, id);
  const { agent, setup, terminal, transcript } = conversation;
  const options = sessionOptions(setup).filter(({ value }) => value !== agent.session);
  if (options.length === 0) return transcript.note("This project has no other session.");
  const chosen = await choose(terminal.screen, { ...RESUME_DIALOG, options });
  if (chosen) await reopen(conversation, chosen);
}

async function showDiff({ agent, terminal: { screen }, transcript }: Conversation): Promise<void> {
  const diff = await agent.diff();
  if (diff.trim()) screen.print(["", ...diffRows(diff, screen.width, { names: true })]);
  else transcript.note("This session has changed no file.");
}

async function openBoard({ transcript }: Conversation): Promise<void> {
  const { url, opened } = await (await import("../../companion/show.ts")).showBoard();
  transcript.note(opened ? "Opened the board:" : "Open the board in a browser:");
  transcript.link(url);
}

async function saveFlow(conversation: Conversation, args: string): Promise<void> {
  const [, name] = /^save\s+(.+)$/i.exec(args) ?? [];
  if (!name) throw new Failure("terminal.flow_usage");
  await conversation.callTool("gui__flow", { save: name });
}
