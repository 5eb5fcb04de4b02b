import type { Group } from "./command.ts";

export const group: Group = {
  subcommands: [
    {
      name: "add",
      positionals: ["[NAME]", "[COMMAND...|URL]"],
      summary: "add a server that Deskhand starts, one on the network, or another host's entries",
      load: async () => (await import("./mcp/edit.ts")).addCommand,
    },
    {
      name: "remove",
      positionals: ["NAME"],
      summary: "remove a server",
      load: async () => (await import("./mcp/edit.ts")).removeCommand,
    },
    {
      name: "list",
      positionals: ["[NAME...]"],
      summary: "start each server, and show its health and tools",
      load: async () => (await import("./mcp/try.ts")).listCommand,
    },
    // SERVER__TOOL may be given as one word.
    {
      name: "call",
      positionals: ["SERVER TOOL", "[NAME=VALUE...|JSON]"],
      summary: "try one tool",
      load: async () => (await import("./mcp/try.ts")).callCommand,
    },
    {
      name: "login",
      positionals: ["NAME"],
      summary: "sign in to a server with OAuth",
      load: async () => (await import("./mcp/login.ts")).loginCommand,
    },
    {
      name: "logout",
      positionals: ["NAME"],
      summary: "revoke and forget a server's tokens",
      load: async () => (await import("./mcp/login.ts")).logoutCommand,
    },
    {
      name: "entry",
      positionals: ["NAME..."],
      summary: "print the entry that adds built-in servers to another host",
      load: async () => (await import("./mcp/entry.ts")).command,
    },
  ],
};
