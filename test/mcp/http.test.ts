import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { McpServer as LegacyServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { serverEntry } from "../../src/config/servers.ts";
import { connectServer } from "../../src/mcp/configured.ts";
import { createFetch } from "../../src/platform/network.ts";

async function listen(handler) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, headers: request.headers });
    handler(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, requests, close };
}

async function connect(entry, options = {}) {
  const fetch = createFetch({ certificates: [] });
  const client = await connectServer(serverEntry.parse(entry), {
    root: "/",
    fetch,
    ask: async () => ({ action: "cancel" }),
    ...options,
  });
  onTestFinished(() => client.close());
  return client;
}

/** The same tools, resource and prompt on either generation of the official SDK. */
function furnished(server, state = {}) {
  const inputSchema = z.object({ text: z.string() });
  server.registerTool("echo", { inputSchema }, ({ text }) => ({ content: [{ type: "text", text }] }));
  server.registerTool("hang", { inputSchema }, (_, extra) => {
    state.signal = extra.signal ?? extra.mcpReq.signal;
    return new Promise(() => {});
  });
  server.registerResource("笔记", "note://one", {}, (uri) => ({ contents: [{ uri: uri.href, text: "内容" }] }));
  server.registerPrompt("审阅", {}, () => ({
    messages: [{ role: "user", content: { type: "text", text: "Review" } }],
  }));
  return server;
}

function legacyHandler(state = {}, { json = false, forgotten = 404 } = {}) {
  state.sessions = new Map();
  return async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id && !state.sessions.has(id)) return response.writeHead(forgotten).end("No valid session");
    if (id) return state.sessions.get(id).handleRequest(request, response);
    const transport = new StreamableHTTPServerTransport({
      enableJsonResponse: json,
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (created) => state.sessions.set(created, transport),
    });
    state.server = furnished(new LegacyServer({ name: "old", version: "1" }), state);
    await state.server.connect(transport);
    await transport.handleRequest(request, response);
  };
}

function modernHandler(state) {
  const handler = createMcpHandler(() => furnished(new McpServer({ name: "new", version: "1" }), state));
  return async (request, response) => {
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    const init = {
      method: request.method,
      headers: request.headers,
      body: request,
      duplex: "half",
      signal: gone.signal,
    };
    const reply = await handler.fetch(new Request(`http://${request.headers.host}/mcp`, init));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    Readable.from(reply.body ?? []).pipe(response);
  };
}

function sseHandler(state) {
  return async (request, response) => {
    if (request.url.startsWith("/messages")) return state.transport.handlePostMessage(request, response);
    if (request.method !== "GET") return response.writeHead(405).end();
    state.transport = new SSEServerTransport("/messages", response);
    await furnished(new LegacyServer({ name: "oldest", version: "1" }), state).connect(state.transport);
  };
}

test.each([
  ["modern HTTP", modernHandler, "modern"],
  ["legacy HTTP with streams", legacyHandler, "legacy"],
  ["legacy HTTP with JSON", (state) => legacyHandler(state, { json: true }), "legacy"],
  ["the SSE transport", sseHandler, "legacy"],
])("over %s: tools, resources, prompts, credentials and cancelling", async (_, handlerFor, era) => {
  const state = {};
  const { url, requests } = await listen(handlerFor(state));
  vi.stubEnv("TEST_TOKEN", "t0ken");
  const client = await connect({ url, bearerTokenEnv: "TEST_TOKEN", headers: { "X-Team": `\${TEAM_UNSET:-blue}` } });
  expect(client.era).toBe(era);
  const text = "汉字\u2028".repeat(50_000);
  expect((await client.callTool("echo", { text })).content[0].text === text).toBe(true);
  expect(await client.listResources()).toMatchObject([{ uri: "note://one" }]);
  expect(await client.readResource("note://one")).toMatchObject([{ text: "内容" }]);
  expect(await client.getPrompt("审阅", {})).toEqual([{ type: "text", text: "Review" }]);

  const stop = new AbortController();
  const hanging = client.callTool("hang", { text: "" }, { signal: stop.signal });
  await expect.poll(() => state.signal).toBeDefined();
  stop.abort(new Error("stopped"));
  await expect(hanging).rejects.toThrow("stopped");
  await expect.poll(() => state.signal.aborted).toBe(true);
  for (const { headers } of requests)
    expect(headers).toMatchObject({ authorization: "Bearer t0ken", "x-team": "blue" });
});

test.each([404, 400])(
  "a session that is forgotten with %i is made anew, once, and ended on close",
  async (forgotten) => {
    const state = {};
    const { url, requests } = await listen(legacyHandler(state, { forgotten }));
    const client = await connect(url);
    state.sessions.clear();
    const results = await Promise.all(["a", "b"].map((text) => client.callTool("echo", { text })));
    expect(results.map(({ content }) => content[0].text)).toEqual(["a", "b"]);
    expect(state.sessions.size).toBe(1);
    await client.close();
    const goodbye = requests.find(({ method }) => method === "DELETE");
    expect(goodbye.headers).toMatchObject({
      "mcp-session-id": [...state.sessions.keys()][0],
      "mcp-protocol-version": "2025-11-25",
    });
  },
);

test("hears what a legacy server says unasked", async () => {
  const [state, heard] = [{}, []];
  await connect((await listen(legacyHandler(state))).url, { onNotification: (method) => heard.push(method) });
  const announce = () => {
    state.server.sendToolListChanged();
    return heard;
  };
  await expect.poll(announce).toContain("notifications/tools/list_changed");
});

const json = { "content-type": "application/json" };

test.each([
  [401, {}, "", /wants other credentials.*bearerTokenEnv/],
  [404, {}, "<html>", /^it answered HTTP 404. Check the address/],
  [503, {}, "down for repair", /HTTP 503: down for repair/],
  [200, { "content-type": "text/html" }, "<html>", /text\/html, which is no MCP message/],
  [200, { "content-type": "text/event-stream" }, ": bye\n\n", /broke before it answered/],
  [400, json, '{"jsonrpc":"2.0","id":null,"error":{"code":-32022,"message":"Only 2099"}}', /Only 2099/],
  [307, { location: "/mcp" }, "", /redirected more than 5 times/],
])("explains HTTP %i %j", async (status, headers, body, message) => {
  const { url } = await listen((_, response) => response.writeHead(status, headers).end(body));
  await expect(connect(url)).rejects.toThrow(message);
});

test("a key goes to no other origin and into no message", async () => {
  const other = await listen((_, response) => response.end());
  const moved = await listen((_, response) => response.writeHead(307, { location: other.url }).end());
  await expect(connect({ url: moved.url, headers: { "X-Key": "hush" } })).rejects.toThrow(/points to another address/);
  expect(other.requests).toEqual([]);
  const refusing = await listen((_, response) => response.writeHead(401).end());
  const dropping = await listen((request) => request.socket.destroy());
  for (const [entry, message] of [
    [{ url: refusing.url, headers: { "X-Key": "hush" } }, /refused the credentials/],
    [{ url: refusing.url, headers: { "X-Key": "hush\r\nX-Other: 1" } }, /line break/],
    [`${dropping.url}?key=hush`, /could not be reached/],
  ]) {
    const error = await connect(entry).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain("hush");
  }
});

test("follows a redirect within the origin", async () => {
  const serve = legacyHandler();
  const { url } = await listen((request, response) =>
    request.url === "/mcp" ? response.writeHead(307, { location: "/mcp/" }).end() : serve(request, response),
  );
  expect(await (await connect(url)).listTools()).toHaveLength(2);
});

test.each(["application/json", "text/event-stream"])("refuses an endless %s response", async (type) => {
  const chunk = Buffer.alloc(1 << 20, "x");
  const { url } = await listen((_, response) => {
    response.writeHead(200, { "content-type": type }).write("data: ");
    new Readable({
      read() {
        this.push(chunk);
      },
    }).pipe(response);
  });
  await expect(connect({ url, era: "modern" })).rejects.toThrow(/over the limit/);
});
