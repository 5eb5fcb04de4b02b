import { once } from "node:events";
import { createServer } from "node:http";
import iconv from "iconv-lite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { workbench } from "../files/workbench.ts";

const project = workbench("browser", ["browser(127.0.0.1)"]);
const PAGE = `<title>手册</title><nav>Menu</nav><main><script>evil()</script><p>Call <a href="../api">snake_case</a>.</p>
<pre><span>a  &lt; b</span></pre><table><thead><tr><th>Key<th>Value</thead><tr><td>a<td>1</table></main>`;
const seen = [];
const server = createServer((request, response) => {
  seen.push(request.url);
  const send = (type, body, status = 200) => response.writeHead(status, { "content-type": type }).end(body);
  const [, route, rest] = /^\/(\w+)\/?(.*)/.exec(request.url);
  if (route === "to") response.writeHead(302, { location: decodeURIComponent(rest) || "/to" }).end();
  else if (route === "docs") send("text/html; charset=gbk", iconv.encode(PAGE, "gbk"));
  else if (route === "picture") send("image/png", "");
  else if (route === "large") send("text/plain", Buffer.alloc(6e6));
  else if (route === "deep") send("text/html", "<div>".repeat(100_000));
  else send("application/json", '{"error": 1}', 404);
});
let site;
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => void server.close());
const via = (address) => `${site}/to/${encodeURIComponent(address)}`;

test("a page comes as Markdown, after a redirect, in its own encoding", async () => {
  const parts = [
    "# 手册",
    `Call [snake_case](${site}/api).`,
    "```\na  < b\n```",
    "| Key | Value |\n| - | - |\n| a | 1 |",
  ];
  expect(await project().text("fetch", { url: via("/docs/page") })).toBe(`${site}/docs/page\n${parts.join("\n\n")}`);
});

test.each([
  ["missing", /status 404.*"error"/s],
  ["picture", /image\/png, not text/],
  ["large", /limit of 5 MB/],
  ["deep", /nested over/],
  ["to", /redirects more/],
])("/%s fails, and says why", async (route, words) => {
  expect(await project().call("fetch", { url: `${site}/${route}` })).toMatchObject({
    isError: true,
    text: expect.stringMatching(words),
  });
});

test("the rules for sites hold, also for where a redirect leads", async () => {
  const box = project(
    { a: "" },
    { permissions: { allow: ["browser(127.0.0.1)"], deny: [`browser__open(${site}/secret*)`] } },
  );
  expect(await box.text("fetch", { url: via("/secret") })).toContain("denies it");
  expect(await box.text("fetch", { url: via(`${site.replace("127.0.0.1", "localhost")}/secret`) })).toContain(
    "needs approval",
  );
  expect(await box.text("fetch", { url: via(`file://${box.path("a")}`) })).toContain("files__read");
  expect(seen).not.toContain("/secret");
});
