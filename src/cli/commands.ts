// Every command of `deskhand`. A command's file is loaded only when it is the one that runs.
import type { Entry } from "./command.ts";

/** Runs when the first argument names no other command. */
export const SESSION: Entry = {
  name: "",
  positionals: ["[FOLDER]", "[PROMPT...]"],
  summary: "an interactive session (--continue, --resume)",
  load: async () => (await import("./session.ts")).command,
};

/** In the paragraphs of the help. */
export const SECTIONS: Entry[][] = [
  [
    SESSION,
    {
      name: "run",
      positionals: ["[PROMPT...]"],
      summary: "one unattended run; the answer goes to stdout",
      load: async () => (await import("./run.ts")).command,
    },
    {
      name: "undo",
      summary: "take back the file changes of the last turn",
      load: async () => (await import("./undo.ts")).undoCommand,
    },
    {
      name: "redo",
      summary: "make again what the last undo took back",
      beginsPrompts: true,
      load: async () => (await import("./undo.ts")).redoCommand,
    },
    {
      name: "setup",
      summary: "choose the model",
      beginsPrompts: true,
      load: async () => (await import("./choose-model.ts")).command,
    },
    { name: "init", summary: "write a commented config file", load: async () => (await import("./init.ts")).command },
    {
      name: "trust",
      summary: "let this project's config take effect",
      load: async () => (await import("./trust.ts")).command,
    },
    { name: "doctor", summary: "check this machine", load: async () => (await import("./doctor.ts")).command },
  ],
  [
    {
      name: "gui",
      positionals: ["..."],
      summary: "the desktop tools by hand",
      load: async () => (await import("./gui.ts")).group,
    },
    {
      name: "flow",
      positionals: ["..."],
      summary: "record desktop flows, and replay them with no model",
      load: async () => (await import("./flow.ts")).group,
    },
  ],
  [
    {
      name: "task",
      positionals: ["..."],
      summary: "list and edit the board's tasks",
      load: async () => (await import("./task.ts")).group,
    },
    { name: "board", summary: "open the board", load: async () => (await import("./board.ts")).command },
    {
      name: "pet",
      positionals: ["[show|hide]"],
      summary: "show the pet",
      load: async () => (await import("./pet.ts")).command,
    },
    {
      name: "report",
      positionals: ["[day|week]", "[DAY]"],
      summary: "what was done in a day or a week",
      load: async () => (await import("./report.ts")).command,
    },
    {
      name: "job",
      positionals: ["..."],
      summary: "schedule reminders, prompts and flows",
      load: async () => (await import("./job.ts")).group,
    },
    {
      name: "work",
      summary: "work through the board unattended",
      load: async () => (await import("./work.ts")).command,
    },
    {
      name: "worker",
      summary: "take jobs from a queue that many PCs share",
      load: async () => (await import("./worker.ts")).command,
    },
    {
      name: "daemon",
      positionals: ["..."],
      summary: "the background process",
      load: async () => (await import("./daemon.ts")).group,
    },
  ],
  [
    {
      name: "mcp",
      positionals: ["..."],
      summary: "add, list and try MCP servers",
      load: async () => (await import("./mcp.ts")).group,
    },
    {
      name: "serve",
      positionals: ["NAME"],
      summary: "run a built-in MCP server on stdio",
      load: async () => (await import("./serve.ts")).command,
    },
    {
      name: "acp",
      summary: "work inside an editor, by the Agent Client Protocol",
      load: async () => (await import("./acp.ts")).command,
    },
    {
      name: "licenses",
      summary: "third-party licence notices",
      load: async () => (await import("./licenses.ts")).command,
    },
    // The process behind an agent, a desktop or a flow of the library.
    { name: "--library", load: async () => ({ flags: {}, run: (await import("../library/engine/main.ts")).main }) },
    // The process that the desktop tools start on Windows.
    {
      name: "--read-trees",
      load: async () => ({ flags: {}, run: (await import("../desktop/win32/trees/main.ts")).main }),
    },
  ],
];
