import type { Group } from "./command.ts";

export const group: Group = {
  details: "Only programs on the whitelist are read.",
  subcommands: [
    {
      name: "windows",
      summary: "list the open windows",
      load: async () => (await import("./gui/look.ts")).windowsCommand,
    },
    {
      name: "snapshot",
      summary: "a window as the model reads it",
      load: async () => (await import("./gui/look.ts")).snapshotCommand,
    },
    {
      name: "shot",
      positionals: ["[FILE]"],
      summary: "save a picture of a window, or of the screen",
      load: async () => (await import("./gui/look.ts")).shotCommand,
    },
    {
      name: "find",
      summary: "where a text or a template is, in a window or in --image FILE",
      load: async () => (await import("./gui/find.ts")).command,
    },
    {
      name: "read",
      summary: "the text of a window, or of one field",
      load: async () => (await import("./gui/look.ts")).readCommand,
    },
    {
      name: "capture",
      positionals: ["NAME"],
      summary: "cut a template out of the screen",
      load: async () => (await import("./gui/capture.ts")).command,
    },
    {
      name: "log",
      positionals: ["[RUN]"],
      summary: "what was done on the desktop",
      load: async () => (await import("./gui/log.ts")).command,
    },
    {
      name: "allow",
      positionals: ["PROGRAM"],
      summary: "add a program to the whitelist",
      load: async () => (await import("./gui/guards.ts")).allowCommand,
    },
    {
      name: "resume",
      summary: "lift the failsafe's stop for another MCP host",
      load: async () => (await import("./gui/guards.ts")).resumeCommand,
    },
  ],
};
