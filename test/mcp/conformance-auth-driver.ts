// The client that the conformance suite's authorization scenarios run. Its browser agrees to whatever it is shown.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serverEntry } from "../../src/config/servers.ts";
import { connectServer } from "../../src/mcp/configured.ts";
import { withSignIn } from "../../src/mcp/oauth/authorizer.ts";
import { createFetch } from "../../src/platform/network.ts";

const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const home = mkdtempSync(join(process.env.DESKHAND_HOME, "scenario-"));
const privateKeyFile = context.private_key_pem && join(home, "key.pem");
if (privateKeyFile) writeFileSync(privateKeyFile, context.private_key_pem);

// What a user would write in the entry, given what the scenario tells them.
const oauth = {
  clientId: context.client_id,
  clientSecret: context.client_secret,
  privateKeyFile,
  grant: scenario.includes("client-credentials") ? "client_credentials" : undefined,
  clientMetadataUrl: scenario === "auth/basic-cimd" ? "https://conformance-test.local/client-metadata.json" : undefined,
};
const entry = serverEntry.parse({ url: process.argv.at(-1), oauth });
const options = {
  root: home,
  fetch: createFetch({ certificates: [] }),
  account: { name: "suite", home },
  ask: async () => ({ action: "cancel" }),
};
const signedIn = (work) => withSignIn(work, () => ({ open: async (page) => void (await options.fetch(page)) }));

const client = await signedIn(() => connectServer(entry, options));
for (const { name } of await signedIn(() => client.listTools())) await signedIn(() => client.callTool(name, {}));
await client.close();
