import * as z from "zod";
import { defineServer, defineTool } from "../kit/tool.ts";
import { read } from "./read.ts";

const path = z.string();
const MAX_EDITS = 100;
const replacement = z.strictObject({
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().optional(),
});
const scope = { path: path.optional(), glob: z.string().optional() };

// Most runs read long before they write or search, so the other handlers load at their first call.
export default defineServer({
  summary: "read, search and change files",
  tools: [
    read,
    defineTool({
      name: "write",
      description: "Create a file, with its folders, or replace all of one.",
      group: "write",
      kind: "edit",
      authorizes: true,
      input: z.object({ path, content: z.string() }),
      run: async (args, context) => (await import("./write.ts")).writeFile(args, context),
    }),
    defineTool({
      name: "edit",
      description:
        "Replace exact text in a file. old_string must occur once, unless replace_all. For several places give edits: in turn, all or none.",
      group: "write",
      kind: "edit",
      authorizes: true,
      input: z.object({ path, ...replacement.partial().shape, edits: z.array(replacement).max(MAX_EDITS).optional() }),
      run: async (args, context) => (await import("./edit/index.ts")).editFile(args, context),
    }),
    defineTool({
      name: "list",
      description: "List a folder. With a glob such as *.py, find files at any depth.",
      group: "read",
      kind: "search",
      authorizes: true,
      input: z.object(scope),
      run: async (args, context) => (await import("./find/list.ts")).listFiles(args, context),
    }),
    defineTool({
      name: "search",
      description: "Find lines by regular expression; (?i) ignores case. Skips what .gitignore names.",
      group: "read",
      kind: "search",
      authorizes: true,
      input: z.object({
        pattern: z.string().min(1),
        ...scope,
        context: z.int().min(0).max(50).optional().describe("lines around each"),
        files_only: z.boolean().optional(),
      }),
      run: async (args, context) => (await import("./find/search.ts")).searchFiles(args, context),
    }),
    defineTool({
      name: "move",
      description: "Move or rename a file or folder. Never overwrites.",
      group: "write",
      kind: "move",
      authorizes: true,
      input: z.object({ from: path, to: path }),
      run: async (args, context) => (await import("./rearrange.ts")).moveEntry(args, context),
    }),
    defineTool({
      name: "delete",
      description: "Delete a file or folder. The user can undo it.",
      group: "write",
      kind: "delete",
      authorizes: true,
      input: z.object({ path }),
      run: async (args, context) => (await import("./rearrange.ts")).deleteEntry(args, context),
    }),
  ],
});
