import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { pdf } from "../docs/documents.ts";
import { initRepository } from "../git/repository.ts";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";
import { LOAD_ALL, NAMES, tenServers } from "./many-servers.ts";

const PAGE = `<meta charset="utf-8"><script src="till.js"></script><p id="total"></p>
<button onclick="total.textContent = Till.format(1250)">Total</button>`;

describeWith(["git", "chromium"], "docs, files, browser and git in one run", () => {
  test("a scripted model looks up an API in a PDF, mends a page, checks it in Chromium and commits", async () => {
    const box = sandbox({
      "index.html": PAGE,
      "till.js": 'const Till = { formatCents: (cents) => "¥" + (cents / 100).toFixed(2) };',
      "docs/till.pdf": pdf(["Till manual", "Amounts\nTo show an amount of money, call Till.formatCents(n)."]),
    });
    const git = initRepository(box, true);
    box.write("notes.txt", "the user's own");
    box.configure({ docs: { folders: ["docs"] }, browser: { sandbox: false } });
    const clickTotal = ({ last }) => call("browser__click", { ref: /button "Total" \[(\w+)]/.exec(last)[1] });
    const model = await scriptedModel([
      call("load_tools", { server: "browser" }),
      call("browser__open", { url: "index.html" }),
      clickTotal,
      call("browser__console"),
      call("files__read", { path: "index.html" }),
      call("docs__search", { query: "show amount money" }),
      // The name comes from the search's result, so the page is mended only if the PDF was read.
      ({ last }) =>
        call("files__edit", { path: "index.html", old_string: "Till.format", new_string: /Till\.\w+/.exec(last)[0] }),
      call("browser__open", { url: "index.html" }),
      clickTotal,
      call("browser__console"),
      call("git__commit", { message: "Mend the total", files: ["index.html"] }),
      "Mended.",
    ]);
    const allow = ["write", "browser(file)", "git__commit"].flatMap((rule) => ["--allow", rule]);
    expect(await box.run(["run", "Mend the page", ...model.flags, ...allow])).toMatchObject({
      code: 0,
      stdout: "Mended.\n",
    });
    const results = model.results();
    expect(results[3]).toContain("Till.format is not a function");
    expect(results[5]).toMatch(/^docs\/till.pdf: page 2/);
    expect(results[8]).toContain('"¥12.50"');
    expect(results[9]).toContain("No console errors.");
    expect(git("show", "--name-only", "--format=%s")).toBe("Mend the total\n\nindex.html\n");
    expect(git("status", "--short")).toBe("?? notes.txt\n");
  });
});

test("ten servers with 300 tools add under 2 KB to the first request, and only one that is used is started", async () => {
  const box = sandbox();
  const starts = () =>
    NAMES.map((name) => (existsSync(box.path(`${name}.log`)) ? box.read(`${name}.log`).split("\n").length - 1 : 0));
  const run = async (script) => {
    const model = await scriptedModel([...script, "Done."]);
    expect((await box.run(["run", "Hello", ...model.flags, "--allow", "records-3"])).code).toBe(0);
    return { model, bytes: Buffer.byteLength(JSON.stringify(model.requests[0])) };
  };
  const bare = await run([]);
  box.configure({ mcpServers: tenServers(box) });

  const unseen = await run([call("records-3__query_records_29", { text: "x" })]);
  expect(unseen.bytes - bare.bytes).toBeLessThan(2000);
  expect(JSON.parse(unseen.model.results()[0].split("\n")[0]).input).toEqual({ text: "x" });
  expect(starts()).toEqual([0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);

  const all = await run([LOAD_ALL]);
  expect(all.model.requests[1].tools).toHaveLength(128);
  expect(all.model.results().at(-1)).toMatch(/left out: .*records-9__query_records_29/);
  const before = starts();
  const cached = await run([]);
  expect(cached.bytes - bare.bytes).toBeLessThan(2000);
  expect(JSON.stringify(cached.model.requests[0])).toContain("query_records_0");
  expect(starts()).toEqual(before);
});
