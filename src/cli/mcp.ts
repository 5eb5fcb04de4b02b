import type { Group } from "./command.ts";

export const group: Group = {
  subcommands: [
    {
      name: "add",
      positionals: ["[NAME]", "[COMMAND...|URL]"],
      summary: "mcp add",
      load: async () => (await import("./mcp/edit.ts")).addCommand,
    },
    {
      name: "remove",
      positionals: ["NAME"],
      summary: "mcp remove",
      load: async () => (await import("./mcp/edit.ts")).removeCommand,
    },
    {
      name: "list",
      positionals: ["[NAME...]"],
      summary: "mcp list",
      load: async () => (await import("./mcp/try.ts")).listCommand,
    },
    // SERVER__TOOL may be given as one word.
    {
      name: "call",
      positionals: ["SERVER TOOL", "[NAME=VALUE...|JSON]"],
      summary: "mcp call",
      load: async () => (await import("./mcp/try.ts")).callCommand,
    },
    {
      name: "login",
      positionals: ["NAME"],
      summary: "mcp login",
      load: async () => (await import("./mcp/login.ts")).loginCommand,
    },
    {
      name: "logout",
      positionals: ["NAME"],
      summary: "mcp logout",
      load: async () => (await import("./mcp/login.ts")).logoutCommand,
    },
    {
      name: "entry",
      positionals: ["NAME..."],
      summary: "mcp entry",
      load: async () => (await import("./mcp/entry.ts")).command,
    },
  ],
};
