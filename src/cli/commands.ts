// Every command of `deskhand`. A command's file is loaded only when it is the one that runs.
import type { Entry } from "./command.ts";

/** Runs when the first argument names no other command. */
export const SESSION: Entry = {
  name: "",
  positionals: ["[FOLDER]", "[PROMPT...]"],
  summary: "session",
  load: async () => (await import("./session.ts")).command,
};

/** In the paragraphs of the help. */
export const SECTIONS: Entry[][] = [
  [
    SESSION,
    {
      name: "run",
      positionals: ["[PROMPT...]"],
      summary: "run",
      load: async () => (await import("./run.ts")).command,
    },
    {
      name: "undo",
      summary: "undo",
      load: async () => (await import("./undo.ts")).undoCommand,
    },
    {
      name: "redo",
      summary: "redo",
      beginsPrompts: true,
      load: async () => (await import("./undo.ts")).redoCommand,
    },
    {
      name: "setup",
      summary: "setup",
      beginsPrompts: true,
      load: async () => (await import("./choose-model.ts")).command,
    },
    { name: "init", summary: "init", load: async () => (await import("./init.ts")).command },
    {
      name: "trust",
      summary: "trust",
      load: async () => (await import("./trust.ts")).command,
    },
    { name: "doctor", summary: "doctor", usesScreen: true, load: async () => (await import("./doctor.ts")).command },
  ],
  [
    {
      name: "gui",
      positionals: ["..."],
      summary: "gui",
      usesScreen: true,
      load: async () => (await import("./gui.ts")).group,
    },
    {
      name: "flow",
      positionals: ["..."],
      summary: "flow",
      usesScreen: true,
      load: async () => (await import("./flow.ts")).group,
    },
  ],
  [
    {
      name: "task",
      positionals: ["..."],
      summary: "task",
      load: async () => (await import("./task.ts")).group,
    },
    { name: "board", summary: "board", usesScreen: true, load: async () => (await import("./board.ts")).command },
    {
      name: "pet",
      positionals: ["[show|hide]"],
      summary: "pet",
      usesScreen: true,
      load: async () => (await import("./pet.ts")).command,
    },
    {
      name: "report",
      positionals: ["[day|week]", "[DAY]"],
      summary: "report",
      load: async () => (await import("./report.ts")).command,
    },
    {
      name: "job",
      positionals: ["..."],
      summary: "job",
      usesScreen: true,
      load: async () => (await import("./job.ts")).group,
    },
    {
      name: "work",
      summary: "work",
      usesScreen: true,
      load: async () => (await import("./work.ts")).command,
    },
    {
      name: "worker",
      summary: "worker",
      usesScreen: true,
      load: async () => (await import("./worker.ts")).command,
    },
    {
      name: "daemon",
      positionals: ["..."],
      summary: "daemon",
      usesScreen: true,
      load: async () => (await import("./daemon.ts")).group,
    },
  ],
  [
    {
      name: "mcp",
      positionals: ["..."],
      summary: "mcp",
      usesScreen: true,
      load: async () => (await import("./mcp.ts")).group,
    },
    {
      name: "serve",
      positionals: ["NAME"],
      summary: "serve",
      forProgram: true,
      load: async () => (await import("./serve.ts")).command,
    },
    {
      name: "acp",
      summary: "acp",
      usesScreen: true,
      load: async () => (await import("./acp.ts")).command,
    },
    {
      name: "licenses",
      summary: "licenses",
      load: async () => (await import("./licenses.ts")).command,
    },
    // The process behind an agent, a desktop or a flow of the library.
    {
      name: "--library",
      forProgram: true,
      load: async () => ({ flags: {}, run: (await import("../library/engine/main.ts")).main }),
    },
    // The window and the small programs of `doctor --self-test`.
    {
      name: "--self-test-helper",
      usesScreen: true,
      positionals: ["ROLE", "[ARGS...]"],
      load: async () => ({ flags: {}, run: (await import("../self-test/helper/main.ts")).main }),
    },
    // The process that the desktop tools start on Windows.
    {
      name: "--read-trees",
      forProgram: true,
      load: async () => ({ flags: {}, run: (await import("../desktop/win32/trees/main.ts")).main }),
    },
  ],
];
