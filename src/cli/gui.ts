import type { Group } from "./command.ts";

export const group: Group = {
  details: "gui: details",
  subcommands: [
    {
      name: "windows",
      summary: "gui windows",
      load: async () => (await import("./gui/look.ts")).windowsCommand,
    },
    {
      name: "snapshot",
      summary: "gui snapshot",
      load: async () => (await import("./gui/look.ts")).snapshotCommand,
    },
    {
      name: "shot",
      positionals: ["[FILE]"],
      summary: "gui shot",
      load: async () => (await import("./gui/look.ts")).shotCommand,
    },
    {
      name: "find",
      summary: "gui find",
      load: async () => (await import("./gui/find.ts")).command,
    },
    {
      name: "read",
      summary: "gui read",
      load: async () => (await import("./gui/look.ts")).readCommand,
    },
    {
      name: "capture",
      positionals: ["NAME"],
      summary: "gui capture",
      load: async () => (await import("./gui/capture.ts")).command,
    },
    {
      name: "log",
      positionals: ["[RUN]"],
      summary: "gui log",
      load: async () => (await import("./gui/log.ts")).command,
    },
    {
      name: "allow",
      positionals: ["PROGRAM"],
      summary: "gui allow",
      load: async () => (await import("./gui/guards.ts")).allowCommand,
    },
    {
      name: "resume",
      summary: "gui resume",
      load: async () => (await import("./gui/guards.ts")).resumeCommand,
    },
  ],
};
