// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the placeholders of other hosts are the subject here
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import iconv from "iconv-lite";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadSetup } from "../../src/config/load.ts";
import { pastedServers } from "../../src/config/pasted.ts";
import { serverEntry, serversSection } from "../../src/config/servers.ts";
import { trust } from "../../src/config/trust.ts";
import { connectServer } from "../../src/mcp/configured.ts";
import { expand } from "../../src/mcp/variables.ts";
import { sandbox } from "../support/sandbox.ts";

const PLAIN = fileURLToPath(new URL("fixtures/plain-server.mjs", import.meta.url));
const parse = (text) => serversSection.parse(pastedServers(text, "pasted"));

test.each([
  [
    "Claude Desktop",
    '{"globalShortcut":"","mcpServers":{"db":{"command":"cmd","args":["/c","npx",5],"env":{"A":true}}}}',
    { command: "cmd", args: ["/c", "npx", "5"], env: { A: "true" } },
  ],
  [
    "Claude Code",
    '{"mcpServers":{"db":{"type":"http","url":"${BASE}/mcp","oauth":{"clientId":"x"}}}}',
    { url: "${BASE}/mcp", oauth: { clientId: "x" } },
  ],
  [
    "Cursor",
    '{"mcpServers":{"db":{"command":"npx -y some-server","autoApprove":["x"]}}}',
    { command: "npx", args: ["-y", "some-server"] },
  ],
  [
    "VS Code",
    '{\n\t// mine\n\t"inputs":[{"id":"k"}],\n\t"servers":{"db":{"type":"stdio","command":"a","dev":{},"envFile":".env",},},}',
    { command: "a", envFile: ".env" },
  ],
  ["VS Code's settings", '{"mcp":{"servers":{"db":{"type":"sse","url":"http://localhost/sse"}}}}', { type: "sse" }],
  [
    "a fragment",
    '"db": {"command": "C:\\\\Program Files\\\\a.exe"},',
    { command: "C:\\Program Files\\a.exe", args: [] },
  ],
])("an entry of %s works as pasted", (_, text, entry) => {
  expect(parse(text)).toMatchObject({ db: entry });
});

test("names are made fit for rules, and a disabled entry is left out", () => {
  const entries = {
    git: "a",
    read: "a",
    "My Server (old)": "a",
    a__b: "a",
    数据库: "a",
    off: { command: "a", disabled: true },
  };
  expect(Object.keys(serversSection.parse(entries))).toEqual(["git-mcp", "read-mcp", "My-Server-old", "a_b", "数据库"]);
  expect(serverEntry.parse(String.raw`"C:\My Tools\a.exe" --dir C:\src`)).toMatchObject({
    command: "C:\\My Tools\\a.exe",
    args: ["--dir", "C:\\src"],
  });
});

test.each([
  ['{"mcpServers":{"db":{}}}', /pasted: db: expected either a command or a url/],
  ['{"mcpServers":{"db":{"command":"a","arg":["b"]}}}', /"arg"/],
  ['{"mcpServers":{"db":{"command":"a","args":[{}]}}}', /db.args.0: expected text/],
  [String.raw`{"mcpServers":{"db":{"command":"C:\Users\a.exe"}}}`, /write each \\ twice/],
  ["{“mcpServers”：{}}", /plain quotes/],
  ["[]", /should hold/],
])("names the fault in %s", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("placeholders are filled in once, and an unset variable is named", () => {
  const env = { A: "${B}", B: "b", API_KEY: "k", EMPTY: "" };
  const text = "${A} ${env:B} $B ${C:-c} ${EMPTY:-e} ${input:api-key} ${workspaceFolder}${/}x ${userHome} ${a b}";
  expect(expand(text, "/p", env)).toBe(`\${B} b $B c e k /p/x ${homedir()} \${a b}`);
  expect(() => expand("${input:db.password}", "/p", env)).toThrow("variable DB_PASSWORD, which is not set");
});

test("a server gets its entry's variables and none of the user's keys", async () => {
  const box = sandbox({ "sub/.env": "\ufeffFROM_FILE=1\r\nBOTH=file\r\n" });
  vi.stubEnv("SOME_API_KEY", "hush");
  vi.stubEnv("WANTED", "a b");
  const entry = {
    command: process.execPath,
    args: [PLAIN, "${WANTED}"],
    env: { BOTH: "entry" },
    envFile: "${workspaceFolder}/sub/.env",
    cwd: "sub",
  };
  const client = await connectServer(serverEntry.parse(entry), { root: box.project });
  onTestFinished(() => client.close());
  const seen = JSON.parse((await client.callTool("query_records_0", {})).content[0].text);
  expect(seen).toMatchObject({
    argv: ["a b"],
    cwd: box.path("sub"),
    env: { FROM_FILE: "1", BOTH: "entry", PATH: process.env.PATH },
  });
  expect(seen.env.SOME_API_KEY).toBeUndefined();
});

test("a project's .mcp.json counts once trusted, until it changes, and sets nothing but servers", async () => {
  const file = (command) =>
    JSON.stringify({ $schema: "x", permissions: { allow: ["execute"] }, mcpServers: { db: { command } } });
  const box = sandbox({ ".mcp.json": iconv.encode(file("程序"), "utf16le", { addBOM: true }) });
  const before = await loadSetup(box);
  expect(before.config.mcpServers).toEqual({});
  trust(box.home, box.project, before.untrusted);
  expect((await loadSetup(box)).config).toMatchObject({
    mcpServers: { db: { command: "程序" } },
    permissions: { allow: [] },
  });
  box.write(".mcp.json", file("other"));
  expect((await loadSetup(box)).config.mcpServers).toEqual({});
});
