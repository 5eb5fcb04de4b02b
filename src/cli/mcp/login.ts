import { createInterface } from "node:readline";
import type { Setup } from "../../config/load.ts";
import { type ServerEntry, serverName } from "../../config/servers.ts";
import { connectServer, protectedServer, type Reach } from "../../mcp/configured.ts";
import { SignInNeeded } from "../../mcp/oauth/authorizer.ts";
import type { Browser } from "../../mcp/oauth/browser.ts";
import { signIn } from "../../mcp/oauth/sign-in.ts";
import { signOut } from "../../mcp/oauth/sign-out.ts";
import { readSignIn } from "../../mcp/oauth/store.ts";
import { sentence } from "../../messages/index.ts";
import { openInDefaultBrowser } from "../../platform/default-browser.ts";
import { EXIT, Failure, UsageError } from "../../platform/errors.ts";
import { createFetch } from "../../platform/network.ts";
import { defineCommand, type Input, repeated, toggle } from "../command.ts";
import { configOption } from "../options.ts";
import { print, printNote } from "../print.ts";
import { setupFromFlags, warnIfUntrusted } from "../setup.ts";

const loginFlags = {
  scope: repeated("NAME", "mcp --scope"),
  "no-browser": toggle("mcp --no-browser"),
  ...configOption,
};

export const loginCommand = defineCommand({
  details: "mcp login: details",
  flags: loginFlags,
  run: login,
});

export const logoutCommand = defineCommand({ flags: configOption, run: logout });

function find(given: string, setup: Setup) {
  warnIfUntrusted(setup);
  const { mcpServers, network } = setup.config;
  const name = serverName(given);
  const entry = Object.hasOwn(mcpServers, name) ? mcpServers[name] : undefined;
  if (!entry) throw new UsageError("cli.no_such_server", { name: given, names: Object.keys(mcpServers) });
  const reach: Reach = { root: setup.project, fetch: createFetch(network), account: { name, home: setup.home } };
  const server = protectedServer(entry, reach);
  if (!server) throw new UsageError("mcp.oauth_not_used", { name, hasUrl: entry.url !== undefined });
  return { name, entry, reach, server };
}

/** Throws unless the server lists its tools. */
async function tryServer(entry: ServerEntry, reach: Reach): Promise<void> {
  const client = await connectServer(entry, { ...reach, ask: async () => ({ action: "cancel" }) });
  await client.listTools().finally(() => client.close());
}

async function login({ values, positionals: [given = ""] }: Input<typeof loginFlags>): Promise<number> {
  const { name, entry, reach, server } = find(given, await setupFromFlags(values));
  const extra = values.scope?.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);
  try {
    // A refusal is remembered, with the scopes and the metadata that it names.
    await tryServer(entry, reach).catch(async (error) => {
      // Tokens that cannot be renewed must not stand in the way of new ones.
      if (!(error instanceof SignInNeeded) && !(await readSignIn(server)).tokens) throw error;
    });
    const scopes = await signIn(server, { browser: terminalBrowser(!values["no-browser"]), extraScopes: extra });
    await tryServer(entry, reach).catch((error) => {
      throw error instanceof SignInNeeded ? new Failure("mcp.oauth_token_refused", { name }) : error;
    });
    print(sentence("mcp.signed_in", { name, scopes }));
    return EXIT.done;
  } catch (error) {
    throw error instanceof Failure ? new Failure("mcp.sign_in_failed", { name, cause: error }) : error;
  }
}

function terminalBrowser(mayOpen: boolean): Browser {
  return {
    async open(page, finish) {
      const isOpen = mayOpen && (await openInDefaultBrowser(page.href));
      printNote(sentence("mcp.open_sign_in_page", { page: page.href, isOpen }));
      createInterface({ input: process.stdin }).on("line", (line) => {
        const address = line.trim().replace(/^(["'])(.*)\1$/, "$2");
        if (address && !finish(address)) printNote(sentence("mcp.not_the_callback"));
      });
    },
  };
}

async function logout({ values, positionals: [given = ""] }: Input<typeof configOption>): Promise<number> {
  const { name, server } = find(given, await setupFromFlags(values));
  print(sentence("mcp.signed_out", { name, outcome: await signOut(server) }));
  return EXIT.done;
}
