import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storedKey, storeKey } from "../../src/config/credentials.ts";
import { serverEntry } from "../../src/config/servers.ts";
import { connectServer, protectedServer as describeServer } from "../../src/mcp/configured.ts";
import { withSignIn } from "../../src/mcp/oauth/authorizer.ts";
import { safeAddress } from "../../src/mcp/oauth/requests.ts";
import { readSignIn, writeSignIn } from "../../src/mcp/oauth/store.ts";
import { call, scriptedModel } from "../support/model.ts";
import { protectedServer, withBrowser } from "../support/oauth.ts";
import { sandbox } from "../support/sandbox.ts";

async function setUp(more = {}) {
  const [box, server] = [sandbox(), await protectedServer()];
  const written = { url: server.url, ...more };
  box.configure({ mcpServers: { wiki: written } });
  const reach = { root: box.project, account: { name: "wiki", home: box.home } };
  const whoami = async (entry = written) => {
    const client = await connectServer(serverEntry.parse(entry), reach);
    return (await client.callTool("whoami", {}).finally(() => client.close())).content[0].text;
  };
  const signIn = (open = (page) => fetch(page)) => withSignIn(whoami, () => ({ open }));
  return { box, server, whoami, signIn, stored: describeServer(serverEntry.parse(written), reach) };
}

test("a run names the command, login opens the browser, and the token reaches no file, output or model", async () => {
  const { box, server } = await setUp();
  const env = withBrowser(box);
  const run = async (...calls) => {
    const model = await scriptedModel([...calls, "ok"]);
    const { stdout, stderr } = await box.run(["run", ...model.flags, "--allow", "wiki", "--json", "Go."], { env });
    return { results: model.results(), seen: stdout + stderr + JSON.stringify(model.requests) };
  };
  expect((await run(call("wiki__whoami"))).results[0]).toContain('Run "deskhand mcp login wiki"');
  expect(server.at("/authorize")).toEqual([]);

  const login = await box.run(["mcp", "login", "wiki"], { env });
  expect([login.code, login.stdout], login.stderr).toEqual([0, "Signed in to wiki (read).\n"]);
  const credentials = join(box.home, "credentials.json");
  const { results, seen } = await run(
    call("wiki__whoami"),
    call("wiki__erase"),
    call("files__read", { path: credentials }),
  );
  expect(results).toEqual([
    "whoami ran for Bearer [token]",
    expect.stringContaining('wider access (write). Run "deskhand mcp login wiki"'),
    expect.stringContaining("may not be read"),
  ]);
  const files = globSync("**/*", { cwd: box.home }).map((name) => join(box.home, name));
  const others = files.filter((path) => path !== credentials && statSync(path).isFile());
  const everything = [seen, login.stderr, ...others.map((path) => readFileSync(path, "latin1"))].join();
  expect(server.issued.filter((token) => everything.includes(token))).toEqual([]);
  expect(statSync(credentials).mode & 0o777).toBe(0o600);

  expect((await box.run(["mcp", "login", "wiki"], { env })).stdout).toBe("Signed in to wiki (read, write).\n");
  expect(server.at("/register")).toHaveLength(1);
  expect((await box.run(["mcp", "logout", "wiki"])).stdout).toContain("Its tokens are revoked");
  expect(server.at("/revoke").map(({ given }) => given.token)).toEqual(server.issued.slice(-2).reverse());
  expect(readFileSync(credentials, "utf8")).not.toMatch(/access-|refresh-/);
});

test("with no browser, login takes the address that the sign-in ended at", async () => {
  const { box, whoami } = await setUp();
  const { child, output, done } = box.start(["mcp", "login", "wiki", "--scope", "extra"], { input: null });
  await expect.poll(() => output.stderr).toContain("paste it here");
  const page = await fetch(/^http\S+/m.exec(output.stderr)[0], { redirect: "manual" });
  const ended = page.headers.get("location");
  child.stdin.write(`${ended.replace("state=", "state=x")}\n\r\n  "${ended}" \r\n`);
  const { code, stdout, stderr } = await done;
  expect([code, stdout]).toEqual([0, "Signed in to wiki (read, extra).\n"]);
  expect(stderr.match(/That is not the address/g)).toHaveLength(1);
  expect(await whoami()).toContain("whoami ran");
});

test("a token that has run out is renewed once, however many ask, and an outage loses nothing", async () => {
  const { server, whoami, signIn, stored } = await setUp();
  await signIn();
  const kept = await readSignIn(stored);
  await writeSignIn(stored, { ...kept, tokens: { ...kept.tokens, renewAt: 1 } });
  server.isTokenEndpointDown = true;
  await expect(whoami()).rejects.toMatchObject({ code: "mcp.oauth_failed" });
  server.isTokenEndpointDown = false;
  await Promise.all([whoami(), whoami(), whoami()]);
  expect(server.issued).toHaveLength(4);
  server.access.clear();
  await Promise.all([whoami(), whoami()]);
  expect(server.issued).toHaveLength(6);
  server.access.clear();
  server.refresh.clear();
  await expect(whoami()).rejects.toMatchObject({ code: "mcp.wants_oauth" });
});

test("a token goes to no other address, and an entry's own token is left alone", async () => {
  const { server, whoami, signIn } = await setUp();
  await signIn();
  const other = { url: server.url.replace("/mcp", "/other") };
  await expect(
    withSignIn(
      () => whoami(other),
      () => ({}),
    ),
  ).rejects.toMatchObject({ code: "mcp.oauth_other_resource" });
  expect(server.at("/other").map(({ authorization }) => authorization)).toEqual([undefined]);
  const own = { url: server.url, headers: { authorization: "Bearer mine" } };
  await expect(whoami(own)).rejects.toMatchObject({ code: "mcp.credentials_refused" });
});

test.each([
  [{ code_challenge_methods_supported: ["plain"] }, "mcp.oauth_no_pkce"],
  [{ authorization_endpoint: "file:///page.html" }, "mcp.oauth_needs_https"],
  [{ registration_endpoint: undefined }, "mcp.oauth_needs_client"],
])("an authorization server with %j opens no browser", async (metadata, code) => {
  const { server, signIn } = await setUp();
  server.metadata = metadata;
  await expect(signIn(() => expect.unreachable())).rejects.toMatchObject({ code });
});

test("only a server on this computer may do without HTTPS", () => {
  expect(safeAddress("http://127.0.0.1:1/token", { url: "http://localhost:2/mcp" }).port).toBe("1");
  expect(() => safeAddress("http://127.0.0.1:1/token", { url: "https://wiki.example/mcp" })).toThrow(/needs HTTPS/);
  expect(() => safeAddress("http://wiki.example/token", { url: "http://localhost:2/mcp" })).toThrow(/needs HTTPS/);
});

test("a person's refusal is reported, and a stranger's request to the port is ignored", async () => {
  const { signIn } = await setUp();
  const refuse = async ({ searchParams }) => {
    const back = searchParams.get("redirect_uri");
    expect((await fetch(`${back}?code=1&state=other`)).status).toBe(400);
    await fetch(`${back}?error=access_denied&state=${searchParams.get("state")}`);
  };
  await expect(signIn(refuse)).rejects.toThrow("gave no token (access_denied)");
});

test("a configured secret stays with the first authorization server, and out of the stored sign-in", async () => {
  const { box, server, signIn, stored } = await setUp({ oauth: { clientId: "mine", clientSecret: "a secret" } });
  await signIn();
  expect(server.at("/token")[0].authorization).toBe(`Basic ${btoa("mine:a%20secret")}`);
  expect(box.read("../home/credentials.json")).not.toContain("a secret");
  const { grant } = await readSignIn(stored);
  await writeSignIn(stored, { grant: { ...grant, issuer: { issuer: "https://earlier.example" } } });
  await expect(signIn()).rejects.toMatchObject({ code: "mcp.oauth_issuer_changed" });
});

test("the stored sample opens, and storing a key keeps it", async () => {
  const box = sandbox({
    "../home/credentials.json": readFileSync(join(import.meta.dirname, "fixtures/sign-in-1.json")),
  });
  storeKey(box.home, "https://other.example", "k2");
  expect(storedKey(box.home, "https://model.example/v1")).toBe("k1");
  const { tokens, grant } = await readSignIn({ home: box.home, url: "https://wiki.example/mcp" });
  expect([tokens.refresh, grant.client.id]).toEqual(["sample-refresh", "sample-client"]);
});

test.each([false, true, { enabled: true, scopes: "a b", clientId: null, redirectUri: "x" }])(
  "another host's oauth: %j still loads",
  (oauth) => expect(serverEntry.safeParse({ url: "https://wiki.example", oauth }).success).toBe(true),
);
