import { copyFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { ProgressNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Library } from "../../mcp-servers/docs/library.ts";
import { pieces } from "../../mcp-servers/docs/sections.ts";
import { Store } from "../../mcp-servers/docs/store.ts";
import { parseQuery } from "../../mcp-servers/docs/terms.ts";
import { DETAILS_KEY, SCOPE_KEY } from "../../src/mcp/extension.ts";
import { openServer, scopeOf } from "../support/mcp.ts";
import { openSandbox, sandbox } from "../support/sandbox.ts";
import { docx, paragraph, pdf, run } from "./documents.ts";

let host;
let server;
beforeAll(async () => {
  host = openSandbox();
  server = await openServer(host, "docs");
});
afterAll(async () => {
  await server.close();
  host.remove();
});

function shelf(files, config = {}) {
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([name, content]) => [`docs/${name}`, content])));
  const scope = scopeOf(box, { docs: { folders: ["./docs"] }, ...config });
  const search = async (query) => (await server.call("search", { query }, scope)).text;
  const places = async (query) => (await search(query)).split("\n").filter((line) => line.startsWith("docs/"));
  return { box, scope, search, places, read: async (args) => (await server.call("read", args, scope)).text };
}

test("a document that cannot be read gives the code of the cause", async () => {
  const { scope } = shelf({ "old.doc": "not a zip" });
  const { _meta } = await server.call("read", { path: "docs/old.doc" }, scope);
  expect(_meta[DETAILS_KEY].error).toEqual({
    code: "docs.cannot_read",
    data: { path: "docs/old.doc", cause: { code: "docs.word_old_or_locked", data: {} } },
  });
});

test("finds each format, with the file and its heading or page", async () => {
  const cell = (text) => `<w:tc>${paragraph(run(text))}</w:tc>`;
  const { search, read } = shelf({
    "a.md":
      "---\ntitle: x\n---\n# Guide\n\nIntro\n\nClocks\n------\n\n```sh\n# no heading\n```\nThe oscillator starts.",
    "b.TXT": "A plain watchdog note.",
    "c.html":
      "<title>API</title><script>oscillator</script><nav>watchdog</nav><h2>Timers<a>¶</a></h2><p>Pre<b>scaler</b> &amp; more<pre>a\n  b</pre>",
    "d.pdf": pdf(["Cover", "Call HAL_UART_Init first.", "设置波特\n率寄存器"]),
    "手册 一.docx": docx(
      paragraph(run("外设"), 1) +
        paragraph(run("定时器"), 2) +
        paragraph(`${run("中")}${run("断优先级 &lt; 4")}<w:del><w:r><w:delText>watchdog</w:delText></w:r></w:del>`) +
        `<w:tbl><w:tr>${cell("PSC")}${cell("0x28")}</w:tr></w:tbl>`,
    ),
  });
  expect(await search("oscillators")).toBe(
    "docs/a.md: Guide › Clocks [section 3]\n  ```sh # no heading ``` The oscillator starts.",
  );
  expect(await search("Watchdog")).toBe("docs/b.TXT: [section 1]\n  A plain watchdog note.");
  expect(await search("prescaler")).toBe("docs/c.html: API › Timers [section 1]\n  Prescaler & more a b");
  expect(await search("hal_uart_init()")).toBe("docs/d.pdf: page 2 [section 2]\n  Call HAL_UART_Init first.");
  expect(await search("波特率")).toMatch(/^docs\/d.pdf: page 3 /);
  expect(await search("中断")).toBe("docs/手册 一.docx: 外设 › 定时器 [section 1]\n  中断优先级 < 4 | PSC | 0x28 |");
  expect(await read({ path: "docs/d.pdf", page: 3 })).toBe("## page 3 [section 3]\n设置波特\n率寄存器");
  expect(await read({ path: "docs/c.html" })).toContain("Prescaler & more\n\na\n  b");
  expect(await read({ path: "docs/d.pdf", page: 9 })).toBe("docs/d.pdf has 3 sections and text up to page 3.");
});

test("a file gives the same result however it was saved", async () => {
  const text = "# 串口\n\n配置波特率。\n";
  const { search } = shelf({
    "bom.md": `\ufeff${text}`,
    "crlf.md": text.replaceAll("\n", "\r\n"),
    "gbk.md": iconv.encode(text, "gbk"),
    "utf16.MD": iconv.encode(text, "utf16le", { addBOM: true }),
  });
  expect((await search("配置")).match(/: 串口 \[section 1]\n {2}配置波特率。/g)).toHaveLength(4);
});

test("finds Chinese words of any length, sentences, and the parts of names", async () => {
  const { places, search } = shelf({
    "a.md": "在初始化时配置串口的波特率，调用setBaudRate函数。",
    "b.md": "一串数据从接口进来。",
    "c.md": "全角的ＧＰＩＯ引脚",
  });
  for (const query of [
    "串口",
    "率",
    "波特率",
    "串口配置",
    "如何配置串口波特率",
    "嘛咦波特啰",
    "baud rate",
    "SETBAUDRATE",
    "调用setBaudRate",
  ]) {
    expect(await places(query), query).toEqual(["docs/a.md: [section 1]"]);
  }
  expect(await places("gpio")).toEqual(["docs/c.md: [section 1]"]);
  expect(await search("串口 ethernet")).toMatch(/^No section has every word/);
  expect(await search("ethernet")).toBe("No matches in 3 documents.");
  expect(await search('"*')).toMatch(/no words/);
});

test("ranks a heading above a mention, and the exact name above its parts", async () => {
  const filler = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`f${n}.md`, "Nothing of note."]));
  const { places } = shelf({
    ...filler,
    "a.md": `# Power\n\n${"Other things. ".repeat(40)}It mentions DMA once. Start it, then stop.`,
    "b.md": "# DMA\n\nMoves memory. Start and stop and start.",
    "c.md": `# Reference\n\n${"Other things. ".repeat(60)}dma_start()`,
  });
  expect((await places("dma"))[0]).toBe("docs/b.md: DMA [section 1]");
  expect((await places("dma_start")).map((place) => place[5])).toEqual(["c", "b", "a"]);
});

test("names an unreadable file and goes on", async () => {
  const { search } = shelf(
    {
      "good.pdf": pdf(["needle"]),
      "broken.pdf": "%PDF-1.4 cut short",
      "scan.pdf": pdf([""]),
      "old.doc": Buffer.from("d0cf11e0a1b11ae1", "hex"),
      "binary.txt": Buffer.from([1, 0, 2]),
      "~$open.docx": "lock",
    },
    { docs: { folders: ["docs", "missing"] } },
  );
  expect((await search("needle")).split("\n")).toEqual([
    "docs/good.pdf: page 1 [section 1]",
    "  needle",
    "Skipped missing: it does not exist",
    expect.stringMatching(/^Skipped docs\/binary.txt: it is binary/),
    expect.stringMatching(/^Skipped docs\/broken.pdf: Invalid PDF/),
    expect.stringMatching(/^Skipped docs\/old.doc: .*save it as a plain .docx/),
    expect.stringMatching(/^Skipped docs\/scan.pdf: it has no text/),
  ]);
});

test("sees an edit, a new folder, a move and a removal at once, and shows progress only for what changed", async () => {
  const { box, scope, places } = shelf({ "a.md": "alpha", "deep/b.md": "beta" });
  const progressOf = async () => {
    const messages = [];
    // The SDK's `onprogress` misses what arrives together with the result.
    server.client.setNotificationHandler(ProgressNotificationSchema, ({ params }) => messages.push(params.message));
    const _meta = { [SCOPE_KEY]: scope, progressToken: "p" };
    await server.client.callTool({ name: "search", arguments: { query: "x" }, _meta });
    return messages;
  };
  expect((await progressOf())[0]).toBe("Indexing 1 of 2: a.md");
  expect(await progressOf()).toEqual([]);
  box.write("docs/deep/b.md", "gamma ray");
  expect(await places("beta")).toEqual([]);
  expect(await places("gamma")).toEqual(["docs/deep/b.md: [section 1]"]);
  box.write("docs/new/er/c.md", "delta");
  expect(await places("delta")).toEqual(["docs/new/er/c.md: [section 1]"]);
  renameSync(box.path("docs/new"), box.path("docs/moved"));
  expect(await places("delta")).toEqual(["docs/moved/er/c.md: [section 1]"]);
  rmSync(box.path("docs/a.md"));
  expect(await places("alpha")).toEqual([]);
  renameSync(box.path("docs/deep"), box.path("away"));
  expect(await places("gamma")).toEqual([]);
  rmSync(box.path("docs"), { recursive: true });
  box.write("docs/again.md", "epsilon");
  expect(await places("epsilon")).toEqual(["docs/again.md: [section 1]"]);
});

test("a later process reads only the files that changed, and an interrupted index is taken up again", async () => {
  const box = sandbox({ "a.md": "a", "b.md": "b", "c.md": "c" });
  const refresh = async (signal = new AbortController().signal) => {
    const library = new Library(new Store(box.path("../home/docs.sqlite")));
    const messages = [];
    const all = { folders: [box.project], admits: () => true, key: "" };
    await library
      .refresh(all, { signal, progress: (message) => messages.push(message) })
      .finally(() => library.close());
    return messages[0];
  };
  await expect(refresh(AbortSignal.abort())).rejects.toThrow();
  expect(await refresh()).toBe("Indexing 1 of 3: a.md");
  expect(await refresh()).toBeUndefined();
  box.write("b.md", "changed");
  expect(await refresh()).toBe("Indexing 1 of 1: b.md");
});

test("leaves out what may not be read, and what a link leads to outside", async () => {
  const { box, scope, search, read } = shelf({ "open.md": "needle open", "secret/s.md": "needle hush" });
  box.write("../outside/o.md", "needle far");
  symlinkSync(box.path("../outside"), box.path("docs/link"));
  symlinkSync(box.path("docs"), box.path("docs/loop"));
  expect(await search("needle")).toMatch(/hush/);
  scope.config.permissions.deny.push("files__read(docs/secret)");
  expect(await search("needle")).toBe("docs/open.md: [section 1]\n  needle open");
  expect(await read({ path: "docs/secret/s.md" })).toMatch(/^Refused/);
  expect(await read({ path: "docs/link/o.md" })).toMatch(/needs approval/);
  scope.config.docs.folders.push("../outside");
  expect(await search("far")).toContain("outside/o.md");
  expect(await read({ path: "docs/link/o.md" })).toContain("needle far");
});

test("reads a long document in parts, also one that is not indexed", async () => {
  const { box, read, search } = shelf({}, { docs: { folders: [] } });
  box.write("long.txt", Array.from({ length: 900 }, (_, n) => `This is line ${n}.`).join("\n"));
  const [, last, section] = /line (\d+)\.\n\n… continue with section (\d+) of/.exec(await read({ path: "long.txt" }));
  expect(await read({ path: "long.txt", section: Number(section) })).toContain(`]\nThis is line ${Number(last) + 1}.`);
  expect(await search("line")).toMatch(/docs\.folders/);
});

test("no query is a syntax error, and cutting text loses nothing", () => {
  const store = new Store(sandbox().path("index"));
  onTestFinished(() => store.close());
  const piece = fc.oneof(
    fc.constantFrom('"', "*", " NOT ", "NEAR(", "a:", "-", "^", "串", "𠀀", "\u0301"),
    fc.string({ unit: "binary" }),
  );
  const searchable = (parts) => {
    const query = parseQuery(parts.join(""));
    return query.words.length === 0 || store.search(query, 5).hits.length === 0;
  };
  fc.assert(fc.property(fc.array(piece), searchable), { seed: 1 });
  const text = `x${"𠀀".repeat(5000)}`;
  expect(pieces(text).every((part) => part.isWellFormed())).toBe(true);
  expect(pieces(text).join("")).toBe(text);
});

test("opens an index of format 1, and refuses a newer one", () => {
  const path = sandbox().path("docs.sqlite");
  copyFileSync(new URL("fixtures/index-1.sqlite", import.meta.url), path);
  const store = new Store(path);
  expect(store.search(parseQuery("串口"), 5).hits).toMatchObject([{ path: "/docs/a.md", heading: "UART" }]);
  store.close();
  const db = new DatabaseSync(path);
  db.exec("UPDATE versions SET version = 99");
  db.close();
  expect(() => new Store(path)).toThrow(/newer Deskhand/);
});
