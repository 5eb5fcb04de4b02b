import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Setup } from "../../config/load.ts";
import type { ServerEntry } from "../../config/servers.ts";
import type { McpClient } from "../../mcp/client.ts";
import type { Listing } from "../../mcp/extension.ts";
import type { McpPrompt, McpResource } from "../../mcp/types.ts";
import { readStored, writeStored } from "../../platform/stored.ts";
import { oneLine } from "../../platform/text.ts";

/** What a configured server offered when it last ran. */
export interface Offer extends Listing {
  resources?: McpResource[];
  prompts?: McpPrompt[];
}

const VERSION = 1;
const SUMMARY_CHARACTERS = 120;

type Place = Pick<Setup, "home" | "project">;

/** The same entry, such as `node server.js`, is another program in another project. */
function fileOf({ home, project }: Place, entry: ServerEntry): string {
  const key = createHash("sha256")
    .update(JSON.stringify([project, entry]))
    .digest("hex")
    .slice(0, 16);
  return join(home, "cache", "servers", `${key}.json`);
}

/** A cache that cannot be read or written costs only a start of the server. */
export function cachedOffer(place: Place, entry: ServerEntry): Offer | undefined {
  try {
    return readStored<Offer>(fileOf(place, entry), VERSION);
  } catch {
    return undefined;
  }
}

export function cacheOffer(place: Place, entry: ServerEntry, offer: Offer): void {
  try {
    writeStored(fileOf(place, entry), VERSION, offer);
  } catch {
    // See above.
  }
}

/** A stranger's tools count as `execute`, whatever it says of them. */
export async function fetchListing(client: McpClient): Promise<Listing> {
  const tools = (await client.listTools()).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
    group: "execute" as const,
  }));
  const summary = oneLine(tools.map(({ name }) => name).join(", "), SUMMARY_CHARACTERS);
  return { summary, instructions: client.instructions, tools };
}
