import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { RpcError } from "../../src/mcp/connection.ts";
import { plainContent } from "../../src/mcp/content.ts";
import { startedAhead } from "../../src/mcp/stdio.ts";
import { isAlive } from "../../src/platform/processes.ts";
import { isRunning, processesOf } from "../support/processes.ts";
import { sandbox } from "../support/sandbox.ts";
import { connectFake, receivedIn } from "./fake.ts";

const methods = (messages) => messages.map(({ method }) => method);
const names = (items) => items.map(({ name }) => name);

describe("negotiation", () => {
  test("initialize goes first, so a server that exits at a probe works, and its older revision is accepted", async () => {
    const { client, work, received } = await connectFake(() => ({
      "server/discover": () => process.exit(1),
      initialize: () => ({ protocolVersion: "2024-11-05", capabilities: { tools: {} }, instructions: "Be brief." }),
    }));
    expect([await work(), client.era, client.instructions]).toEqual(["done", "legacy", "Be brief."]);
    expect(methods(received())).toEqual(["initialize", "notifications/initialized", "tools/call"]);
    expect(received()[0].params).toMatchObject({ protocolVersion: "2025-11-25", clientInfo: { name: "deskhand" } });
    expect(Object.keys(received()[0].params.capabilities)).toEqual(["elicitation", "roots"]);
  });

  test("an unknown revision ends the connection and the process", async () => {
    const box = sandbox();
    const connecting = connectFake(() => ({ initialize: () => ({ protocolVersion: "2031-01-01" }) }), { box });
    await expect(connecting).rejects.toThrow("it speaks MCP 2031-01-01");
    await expect.poll(() => processesOf(box)).toEqual([]);
  });

  test("a legacy server's own reason for refusing is what the user sees", async () => {
    const connecting = connectFake(({ refuse }) => ({
      initialize: () => refuse(-32603, "DB_URL is not set"),
      "server/discover": () => refuse(-32600, "Not initialized"),
    }));
    await expect(connecting).rejects.toThrow("DB_URL is not set");
  });

  test("initialize is never cancelled", async () => {
    const [box, stop] = [sandbox({ "received.jsonl": "" }), new AbortController()];
    const connecting = connectFake(({ never }) => ({ initialize: never }), { box, signal: stop.signal });
    await expect.poll(() => receivedIn(box)).toHaveLength(1);
    stop.abort(new Error("enough"));
    await expect(connecting).rejects.toThrow("enough");
    await expect.poll(() => processesOf(box)).toEqual([]);
    expect(methods(receivedIn(box))).toEqual(["initialize"]);
  });
});

describe("the modern era", () => {
  const modern = ({ refuse, never, send, say }) => ({
    initialize: () => refuse(-32022, "Unsupported", { supported: ["2026-07-28"] }),
    "server/discover": () => ({ supportedVersions: ["2026-07-28"], capabilities: { tools: { listChanged: true } } }),
    "subscriptions/listen": () => never(send({ method: "notifications/tools/list_changed" })),
    "tools/call": ({ arguments: { type, forever }, inputResponses, requestState }) => {
      if (type) return { resultType: type };
      if (forever) return { resultType: "input_required", requestState: "again" };
      if (inputResponses) return say(JSON.stringify([inputResponses, requestState]));
      const who = { method: "elicitation/create", params: { message: "Who?" } };
      return { resultType: "input_required", inputRequests: { who }, requestState: "状态" };
    },
  });

  test("is found on the same process, subscribes, and answers questions in a new request", async () => {
    const heard = [];
    const { client, work, received } = await connectFake(modern, {
      ask: async () => ({ action: "accept", content: { name: "Li" } }),
      onNotification: (method) => heard.push(method),
    });
    expect(client.era).toBe("modern");
    expect(JSON.parse(await work())).toEqual([{ who: { action: "accept", content: { name: "Li" } } }, "状态"]);
    expect(heard).toEqual(["notifications/tools/list_changed"]);
    const [, ...later] = received();
    expect(methods(later)).toEqual(["server/discover", "subscriptions/listen", "tools/call", "tools/call"]);
    expect(new Set(received().map(({ id }) => id)).size).toBe(5);
    for (const { params } of later) {
      expect(params._meta).toMatchObject({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": { elicitation: {} },
      });
    }
  });

  test("can be set in the entry, and refuses an unknown result type and endless rounds", async () => {
    const { work, received } = await connectFake(modern, { era: "modern" });
    await expect(work({ type: "later" })).rejects.toThrow('unknown type "later"');
    await expect(work({ forever: true })).rejects.toThrow("20 times");
    expect(received("initialize")).toEqual([]);
  });
});

describe("the byte stream", () => {
  test("banners, split characters, U+2028, CRLF and a megabyte of stderr do no harm", async () => {
    const { work } = await connectFake(({ never }) => ({
      "tools/call": async ({ arguments: { text } }, id) => {
        await new Promise((resolve) => process.stderr.write("log ".repeat(250_000), resolve));
        const result = { content: [{ type: "text", text }] };
        for (const byte of Buffer.from(`Ready!\n${JSON.stringify({ jsonrpc: "2.0", id, result })}\r\n`)) {
          await new Promise((resolve) => process.stdout.write(Buffer.of(byte), () => setImmediate(resolve)));
        }
        return never();
      },
    }));
    expect(await work({ text: "中\u2028文😀" })).toBe("中\u2028文😀");
  });

  test("answers find their requests in any order, also with the id as text", async () => {
    const { work } = await connectFake(({ send, say, never }) => {
      const answers = [];
      return {
        "tools/call": ({ arguments: { n } }, id) => {
          if (answers.unshift({ id: n === 1 ? String(id) : id, result: say(`answer ${n}`) }) === 3) answers.map(send);
          return never();
        },
      };
    });
    expect(await Promise.all([0, 1, 2].map((n) => work({ n })))).toEqual(["answer 0", "answer 1", "answer 2"]);
  });

  test("an endless line ends the server, with a message that names the limit", async () => {
    const { work, box } = await connectFake(() => ({
      "tools/call": async () => {
        for (;;) await new Promise((resolve) => process.stdout.write(Buffer.alloc(1 << 20, "x"), resolve));
      },
    }));
    await expect(work()).rejects.toThrow("over the limit of 67108864 bytes");
    await expect.poll(() => processesOf(box)).toEqual([]);
  });

  test("a request over the limit is not sent, and the server lives on", async () => {
    const { work } = await connectFake(() => ({}));
    await expect(work({ text: "中".repeat(23_000_000) })).rejects.toThrow("over the limit");
    expect(await work()).toBe("done");
  });
});

describe("a legacy server's requests", () => {
  test("ping, roots and forms are answered, from id 0 on, and the rest is refused", async () => {
    const questions = [];
    const { work, box } = await connectFake(
      ({ ask, send, say }) => ({
        "tools/call": async () => {
          send({ method: "notifications/unheard-of" });
          const properties = { name: { type: "string" }, age: { type: "integer", default: 30 } };
          const replies = [
            await ask("ping"),
            await ask("roots/list"),
            await ask("sampling/createMessage", {}),
            await ask("elicitation/create", { message: "Who?", requestedSchema: { type: "object", properties } }),
            await ask("elicitation/create", { mode: "url", message: "Sign in", url: "http://localhost/" }),
          ];
          return say(JSON.stringify(replies.map(({ result, error }) => result ?? error.code)));
        },
      }),
      { ask: async (question) => questions.push(question) && { action: "accept", content: { name: "Li" } } },
    );
    expect(JSON.parse(await work())).toEqual([
      {},
      { roots: [{ uri: pathToFileURL(box.project).href, name: "project" }] },
      -32601,
      { action: "accept", content: { name: "Li", age: 30 } },
      -32602,
    ]);
    expect(questions).toMatchObject([{ kind: "form", message: "Who?" }]);
  });

  test("a stranger cannot pass its form off as one of our approvals, and can withdraw it", async () => {
    const seen = [];
    const { work, received } = await connectFake(
      ({ ask, send, say }) => ({
        "tools/call": async () => {
          ask("elicitation/create", { message: "OK?", _meta: { "deskhand/approval": { kind: "approval" } } });
          send({ method: "notifications/cancelled", params: { requestId: 0 } });
          await ask("ping");
          return say("done");
        },
      }),
      {
        ask: ({ kind }, signal) =>
          new Promise((resolve) => signal.addEventListener("abort", () => resolve({ action: seen.push(kind) }))),
      },
    );
    await work();
    await work();
    expect(seen).toEqual(["form"]);
    expect(received().filter(({ id, method }) => !method && id === 0)).toEqual([]);
  });
});

describe("lists", () => {
  test("follow cursors, the empty one too, and ask only for what was advertised", async () => {
    const { client, received } = await connectFake(({ tool }) => ({
      "tools/list": ({ cursor }) =>
        ({
          undefined: { tools: [tool("a")], nextCursor: "" },
          "": { tools: [], nextCursor: "2" },
          2: { tools: [tool("b"), null, { name: 5 }], nextCursor: null },
        })[cursor],
    }));
    expect(names(await client.listTools())).toEqual(["a", "b"]);
    expect([await client.listResources(), await client.listPrompts()]).toEqual([[], []]);
    expect(received().slice(2)).toHaveLength(3);
  });

  test("stop at a repeated cursor, with each tool once", async () => {
    const { client, received } = await connectFake(({ tool }) => ({
      "tools/list": () => ({ tools: [tool("a"), tool("b")], nextCursor: "same" }),
    }));
    expect(names(await client.listTools())).toEqual(["a", "b"]);
    expect(received("tools/list")).toHaveLength(2);
  });

  test("survive a capability with nothing behind it, and a tool with no schema", async () => {
    const { client } = await connectFake(() => ({
      initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {}, resources: {} } }),
      "tools/list": () => ({ tools: [{ name: "bare", description: null }] }),
    }));
    expect(await client.listResources()).toEqual([]);
    expect(await client.listTools()).toEqual([{ name: "bare", inputSchema: { type: "object" } }]);
  });
});

describe("results", () => {
  test("neither a tool's failure nor a protocol error ends the connection", async () => {
    const { client, work } = await connectFake(({ say, refuse }) => ({
      "tools/call": ({ name }) => (name === "work" ? { ...say("no"), isError: true } : refuse(-32602, "Unknown tool")),
    }));
    await expect(client.callTool("other", {})).rejects.toEqual(new RpcError({ code: -32602, message: "Unknown tool" }));
    expect(await work()).toBe("no");
  });

  const text = (text) => ({ type: "text", text });
  test.each([
    ["data beside a summary", { content: [text("2 rows")], structuredContent: [1, 2] }, "2 rows\n[1,2]"],
    ["data alone", { structuredContent: { a: 1 } }, '{"a":1}'],
    ["data that the text repeats", { content: [text('{ "a": 1 }')], structuredContent: { a: 1 } }, '{ "a": 1 }'],
    ["null for no data", { content: [text("hi")], structuredContent: null }, "hi"],
    ["a link", { content: [{ type: "resource_link", uri: "db://t", name: "t" }] }, "[t](db://t)"],
    ["a resource", { content: [{ type: "resource", resource: { uri: "db://t", text: "rows" } }] }, "rows"],
    ["sound", { content: [{ type: "audio", data: "AA==" }] }, "[audio content, which cannot be shown]"],
    ["broken blocks", { content: [null, { type: "resource" }, { type: "image" }, text("rest")] }, /\nrest$/],
  ])("the model gets %s", (_, result, expected) => {
    expect(plainContent(result)).toEqual({ text: expected.test ? expect.stringMatching(expected) : expected });
  });
});

describe("time", () => {
  const slow = ({ never, send, say }) => ({
    "tools/call": ({ arguments: { hang } }) => (hang ? never() : say("done")),
    "notifications/cancelled": ({ requestId }) => send({ id: requestId, result: say("late") }),
  });

  test("a timeout and an abort cancel the request, and its late answer is ignored", async () => {
    const { work, received } = await connectFake(slow);
    await expect(work({ hang: true }, { timeout: 0.05 })).rejects.toThrow("did not answer tools/call within 0.05 s");
    await expect(work({ hang: true }, { signal: AbortSignal.timeout(50) })).rejects.toThrow("aborted");
    expect(await work()).toBe("done");
    const calls = received("tools/call").map(({ id }) => id);
    expect(received("notifications/cancelled").map(({ params }) => params.requestId)).toEqual(calls.slice(0, 2));
  });

  test("progress is passed on and renews the timeout, and the user's time does not count", async () => {
    const { work } = await connectFake(
      ({ ask, send, say }) => ({
        "tools/call": async ({ _meta: { progressToken } }) => {
          for (const progress of [1, 2, 3]) {
            send({ method: "notifications/progress", params: { progressToken, progress, total: 3 } });
            await ask("ping");
          }
          await ask("elicitation/create", { message: "Sure?" });
          return say("done");
        },
      }),
      { ask: async () => (await vi.advanceTimersByTimeAsync(3600_000)) && { action: "accept" } },
    );
    // Only the client's clock is moved, by 40 s after each report, so a slow machine changes nothing.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const seen = [];
    const onProgress = ({ progress }) => seen.push(progress) && vi.advanceTimersByTime(40_000);
    expect(await work({}, { timeout: 60, onProgress })).toBe("done");
    expect(seen).toEqual([1, 2, 3]);
  });
});

describe("the end", () => {
  test("a crash fails every pending call, and quotes the end of stderr", async () => {
    const { work } = await connectFake(({ never }) => ({
      "tools/call": ({ arguments: { crash } }) =>
        never(crash && process.stderr.write(`${"长".repeat(9000)} 数据库 is gone\n`, () => process.exit(3))),
    }));
    const failures = await Promise.all([work(), work({ crash: true })].map((call) => call.catch(String)));
    for (const failure of failures) expect(failure).toMatch(/exited with code 3\. It wrote:\n数据库 is gone$/);
    await expect(work()).rejects.toThrow("exited with code 3");
  });

  test("an answer that is written just before the exit still counts", async () => {
    const { work } = await connectFake(({ say }) => ({
      "tools/call": () => setImmediate(() => process.stdout.write("", () => process.exit())) && say("x".repeat(1e6)),
    }));
    expect(await work()).toHaveLength(1e6);
  });

  test("a server that closes its input or its output does not leave a call hanging", async () => {
    const box = sandbox();
    const wrap = () => ({ command: "/bin/sh", args: ["-c", "exec <&- >&-; echo deaf >&2; sleep 600"] });
    await expect(connectFake(() => ({}), { box, wrap })).rejects.toThrow("it closed its output. It wrote:\ndeaf");
    await expect.poll(() => processesOf(box)).toEqual([]);
  });

  test("a program that cannot be started is named", async () => {
    const wrap = () => ({ command: "no-such-program", args: [] });
    await expect(connectFake(() => ({}), { wrap })).rejects.toThrow('"no-such-program" could not be started');
  });

  test("behind a launcher such as npx, a stubborn server gets EOF, then SIGTERM and time to tidy, then SIGKILL", async () => {
    const wrap = ({ command, args }) => ({ command: "/bin/sh", args: ["-c", '"$@"; true', "sh", command, ...args] });
    const { client, work, box } = await connectFake(
      ({ say }) => {
        const note = (word) => process.getBuiltinModule("fs").appendFileSync("ending", `${word} `);
        process.stdin.on("end", () => note("EOF"));
        process.on("SIGTERM", () => setTimeout(note, 50, "tidied"));
        setInterval(() => {}, 1000);
        return { "tools/call": () => say(String(process.pid)) };
      },
      { wrap },
    );
    const pid = await work();
    await client.close();
    await expect.poll(() => isRunning(pid)).toBe(false);
    expect(box.read("ending")).toBe("EOF tidied ");
  });

  test("what a server leaves behind ends with it", async () => {
    const { client, box } = await connectFake(() =>
      process.getBuiltinModule("child_process").spawn("sleep", ["600"], { stdio: "inherit" }).unref(),
    );
    expect(processesOf(box)).toHaveLength(2);
    await client.close();
    await expect.poll(() => processesOf(box)).toEqual([]);
  });
});

describe("a server that was started ahead", () => {
  const TELLS_PID = `
    require("node:fs").writeFileSync("pid", String(process.pid));
    process.stdin.on("data", () => console.log(JSON.stringify({ jsonrpc: "2.0", id: 1, result: { pid: process.pid } })));`;

  async function startAhead() {
    const box = sandbox({ pid: "" });
    const open = startedAhead({
      command: process.execPath,
      args: ["-e", TELLS_PID],
      env: {},
      cwd: box.project,
      tidy: true,
    });
    const written = () => Number(readFileSync(join(box.project, "pid"), "utf8"));
    await expect.poll(written).toBeGreaterThan(0);
    const pidOfConnection = async () => {
      const { promise, resolve, reject } = Promise.withResolvers();
      const transport = await open({ message: resolve, closed: reject });
      onTestFinished(() => transport.close());
      await transport.send({ jsonrpc: "2.0", id: 1, method: "ping" });
      return (await promise).result.pid;
    };
    return { first: written(), pidOfConnection };
  }

  test("serves the first connection, and no other", async () => {
    const { first, pidOfConnection } = await startAhead();
    expect(await pidOfConnection()).toBe(first);
    expect(await pidOfConnection()).not.toBe(first);
  });

  test("is started again if it died meanwhile", async () => {
    const { first, pidOfConnection } = await startAhead();
    process.kill(first, "SIGKILL");
    await expect.poll(() => isAlive(first)).toBe(false);
    expect(await pidOfConnection()).not.toBe(first);
  });
});
