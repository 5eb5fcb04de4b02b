import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { DETAILS_KEY } from "../../src/mcp/extension.ts";
import { isAlive } from "../../src/platform/processes.ts";
import { builtInServer, openServer, scopeOf } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";
import { openSandbox, sandbox } from "../support/sandbox.ts";

const FORM = `<title>订单</title><nav><a href="/next">Next</a> <a href="/next" target="_blank">Aside</a></nav>
<main><h1>Order</h1><form onsubmit="event.preventDefault(); save()">
<label>姓名 <input id="who" value="old"></label> <input type="password" aria-label="PIN" value="hush">
<select id="size" aria-label="Size"><option>Small<option value="l">Large</select>
<label><input type="checkbox" checked> Gift</label> <button>Save</button> <button disabled>Ship</button></form>
<p id="out"></p><p hidden>Unseen</p><iframe srcdoc="<button onclick='this.textContent=&quot;Done&quot;'>Inner</button>"></iframe></main>
<script>async function save() { await fetch("/next"); out.textContent = "Saved " + who.value + " " + size.value; }</script>`;

const PAGES = {
  "/form": FORM,
  "/next": "<title>Next</title><p>Second page",
  "/broken": `<script>console.log("hello"); console.error("坏了")</script><script>missing()</script><img src="/gone.png">`,
  "/dialog": `<button onclick="this.textContent = confirm('Sure?') ? 'Deleted' : 'Kept'">Delete</button><a href="/next" download>Get</a>`,
  "/slow": `<p id="p">Loading</p><script>onkeydown = () => setTimeout(() => p.textContent = "Ready", 400)</script>`,
  "/twins": `<button>Edit</button><button>Edit</button><div style="position:relative"><button>Under</button><div id="cover" style="position:absolute;inset:0"></div></div>`,
  "/cookie": `<script>document.write("was " + (document.cookie || "none")); document.cookie = "seen=1; max-age=999"</script>`,
};

describeWith(["chromium", "procps"], "the browser server", () => {
  let box;
  let server;
  let site;
  let otherSite;
  const visits = [];
  const web = createServer((request, response) => {
    visits.push(`${request.headers.host.split(":")[0]}${request.url}`);
    if (request.url === "/away") return response.writeHead(302, { location: `${otherSite}/next` }).end();
    const links = `<a href="/away">Redirect</a><a href="/away" target="_blank">Popup</a><img src="${otherSite}/pixel">`;
    const page = request.url === "/links" ? links : PAGES[request.url];
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page ?? "Not here");
  });
  // Containers often cannot give Chromium its sandbox.
  const browser = { sandbox: false, timeout: 30 };
  const as =
    (permissions, settings = {}) =>
    async (tool, args = {}) =>
      (await server.call(tool, args, scopeOf(box, { permissions, browser: { ...browser, ...settings } }))).text;
  const text = as({ allow: ["browser"] });
  const refOf = (snapshot, label) => new RegExp(`"${label}" \\[(\\w+)]`).exec(snapshot)[1];

  beforeAll(async () => {
    await new Promise((resolve) => web.listen(0, "127.0.0.1", resolve));
    [site, otherSite] = ["127.0.0.1", "localhost"].map((host) => `http://${host}:${web.address().port}`);
  });
  afterAll(() => web.close());
  // A browser keeps its tabs and the sites that it was let into, so each test has its own.
  beforeEach(async () => {
    visits.length = 0;
    box = openSandbox();
    server = await openServer(box, "browser");
  });
  afterEach(async () => {
    await server.close();
    box.remove();
  });

  test("shows a page in the desktop's form, and fills it in", async () => {
    expect(await text("snapshot")).toBe("No page is open. Use open first.");
    const page = await text("open", { url: `${site}/form` });
    expect(page.replace(/\[\w+]/g, "[ref]")).toBe(`page "订单" ${site}/form
- navigation [ref]
  - link "Next" [ref] url="/next"
  - link "Aside" [ref] url="/next"
- main [ref]
  - heading "Order" [ref]
  - textbox "姓名" [ref] value="old"
  - textbox "PIN" [ref] value=(hidden)
  - combobox "Size" [ref] value="Small"
    - option "Small" selected
    - option "Large"
  - checkbox "Gift" [ref] checked
  - button "Save" [ref]
  - button "Ship" [ref] disabled
  - iframe [ref]
    - button "Inner" [ref]`);
    await text("type", { ref: refOf(page, "姓名"), text: '张三 "a@b.com"' });
    expect(await text("select", { name: "Size", value: "Huge" })).toBe(
      'There is no option "Huge". There are: Small, Large',
    );
    await text("select", { name: "Size", value: "Large" });
    expect(await text("click", { name: "Gift" })).toMatch(/checkbox "Gift" \[\w+]\n/);
    await text("click", { ref: refOf(page, "Save") });
    expect(await text("wait", { text: "Saved" })).toContain(String.raw`"Saved 张三 \"a@b.com\" l"`);
    expect(await text("click", { ref: refOf(page, "Inner") })).toContain('button "Done"');
    await text("click", { name: "姓名" });
    expect(await text("key", { keys: "ctrl+A Delete x" })).toMatch(/"姓名" \[\w+] value="x"/);
    const readable = await text("text");
    expect(readable).toMatch(/\nOrder\n.*Saved 张三.*Done/s);
    expect(readable).not.toMatch(/Unseen|Aside/);
  });

  test("follows links into tabs and back, and refuses a ref of another page", async () => {
    const page = await text("open", { url: `${site}/form` });
    expect(await text("click", { name: "Next" })).toContain("Second page");
    expect(await text("click", { ref: refOf(page, "Save") })).toMatch(/is not on the page now/);
    await text("back");
    await text("click", { name: "Aside" });
    await expect.poll(() => text("tabs")).toBe(`tab 1 "订单" ${site}/form\ntab 2 "Next" ${site}/next current`);
    expect(await text("tabs", { select: 1 })).toContain("tab=1 (2 open)");
    expect(await text("tabs", { close: 2 })).toBe(`tab 1 "订单" ${site}/form current`);
    expect(await text("tabs", { select: 2 })).toBe("There is no tab 2. The tabs are: 1.");
  });

  test("reports errors of the page that is loaded now, and takes screenshots", async () => {
    await text("open", { url: `${site}/broken` });
    await expect.poll(() => text("snapshot")).toContain("(3 console errors)");
    const errors = await text("console");
    for (const part of ["error: 坏了", "missing is not defined", "404", "gone.png"]) expect(errors).toContain(part);
    expect(errors).not.toContain("hello");
    expect(await text("console", { all: true })).toContain("log: hello");
    await text("open", { url: `${site}/next` });
    expect(await text("console")).toMatch(/No console errors\.$/);
    for (const full_page of [false, true]) {
      const { content } = await server.call("screenshot", { full_page }, scopeOf(box, { browser }));
      const png = Buffer.from(content[1].data, "base64");
      expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1280, 720]);
    }
    for (const url of ["gone.html", "gone.html"])
      expect(await text("open", { url })).toMatch(/^net::ERR_FILE_NOT_FOUND/);
    expect(await text("open", { url: `${site}/nowhere` })).toMatch(/^HTTP status 404\n/);
  });

  test("waits for text to come and go, and explains what it could not do", async () => {
    await text("open", { url: `${site}/slow` });
    expect(await text("wait", { text: "Ready", timeout: 0.1 })).toMatch(/^"Ready" is not there after 0.1 s.*Loading/s);
    await text("key", { keys: "Space" });
    expect(await text("wait", { text: "Loading", gone: true })).toContain("Ready");
    await text("open", { url: `${site}/twins` });
    expect(await text("click", { name: "Edit" })).toBe(
      '2 elements match "Edit": button "Edit", button "Edit". Use a ref.',
    );
    expect(await as({ allow: ["browser"] }, { timeout: 2 })("click", { name: "Under" })).toMatch(
      /^Timeout 2000ms exceeded/,
    );
  });

  test("a failure comes with its code and data", async () => {
    const scope = scopeOf(box, { permissions: { allow: ["browser"] }, browser });
    const failureOf = async (tool, args) => (await server.call(tool, args, scope))._meta[DETAILS_KEY].error;
    expect(await failureOf("snapshot", {})).toEqual({ code: "browser.no_page", data: {} });
    expect(await failureOf("open", { url: "gone.html" })).toMatchObject({ code: "browser.action_failed" });
    await text("open", { url: `${site}/next` });
    expect(await failureOf("wait", { text: "Never", timeout: 0.1 })).toEqual({
      code: "browser.text_never_came",
      data: { text: "Never", seconds: 0.1 },
    });
  });

  test("dismisses a dialog unless told to accept it", async () => {
    await text("open", { url: `${site}/dialog` });
    expect(await text("click", { name: "Delete" })).toMatch(/confirm dialog "Sure\?" was dismissed.*"Kept"/s);
    expect(await text("click", { name: "Kept", dialog: "yes" })).toMatch(/was accepted.*"Deleted"/s);
  });

  test("a denied site gets no request, by address, redirect, popup or image", async () => {
    const strict = as({ allow: ["browser"], deny: ["browser(localhost)"] });
    expect(await strict("open", { url: `${otherSite.toUpperCase()}/next` })).toMatch(/^Refused: the rule/);
    expect(await strict("open", { url: `${site}/away` })).toContain(
      `Blocked by the permission rules: ${otherSite}/next`,
    );
    await strict("open", { url: `${site}/links` });
    for (const name of ["Redirect", "Popup"]) {
      let seen = await strict("click", { name });
      await expect.poll(async () => (seen += await strict("snapshot"))).toContain(`rules: ${otherSite}/next`);
    }
    expect(visits.filter((visit) => visit.startsWith("localhost"))).toEqual([]);
  });

  test("a rule for one site allows no other, even through a redirect", async () => {
    expect(await as({})("open", { url: site })).toContain('--allow "browser(127.0.0.1)"');
    const one = as({ allow: ["browser(127.0.0.1)"] });
    expect(await one("open", { url: `${site}/away` })).toContain(
      `not approved yet. To ask for it, open ${otherSite}/next`,
    );
    expect(await one("open", { url: otherSite })).toMatch(/needs approval/);
    expect(visits).not.toContain("localhost/next");
    const both = as({ allow: ["browser__open(127.0.0.1)", "browser__open(localhost:*)"] });
    expect(await both("open", { url: `${site}/away` })).toContain("Second page");
    expect(await both("key", { keys: "Enter" })).toMatch(/needs approval/);
  });

  test("files obey the file rules, in frames and through links too", async () => {
    box.write(
      "页 面.html",
      `<p>Local</p><iframe src="secret.txt"></iframe><iframe src="alias.txt"></iframe><iframe src="../far.txt"></iframe><iframe src="./"></iframe><iframe src="near.txt"></iframe>`,
    );
    for (const name of ["secret.txt", "../far.txt"]) box.write(name, "hush");
    box.write("near.txt", "welcome");
    symlinkSync("secret.txt", box.path("alias.txt"));
    const local = as({ allow: ["browser"], deny: ["files__read(secret.txt)"] });
    const page = await local("open", { url: "页 面.html" });
    expect(page.match(/^Blocked/gm)).toHaveLength(4);
    expect(page).toMatch(/Local.*welcome/s);
    expect(page + (await local("text"))).not.toContain("hush");
    expect(await local("open", { url: `file://${box.path("alias.txt")}` })).toMatch(/^Refused/);
    expect(await local("open", { url: "../far.txt" })).toMatch(/needs approval/);
    expect(await local("open", { url: "./" })).toMatch(/is a folder/);
    for (const url of [
      `view-source:file://${box.path("secret.txt")}`,
      "javascript:alert(1)",
      "chrome://version",
      "data:,x",
    ]) {
      expect(await local("open", { url })).toMatch(/cannot be opened/);
    }
  });

  test.each([
    ["closes", (running) => running.close()],
    ["is killed", (running) => process.kill(running.pid, "SIGKILL")],
  ])("the browser ends when the server %s, and only a kept profile is in the home folder", async (how, end) => {
    const own = sandbox();
    own.configure({ browser: { ...browser, keepProfile: how === "closes" } });
    const start = () => builtInServer(own, "browser", { env: { TMPDIR: own.root } });
    const running = await start();
    expect((await running.call("open", { url: `${site}/cookie` })).text).toContain("was none");
    const pid = Number(execFileSync("ps", ["-o", "pid=", "--ppid", String(running.pid)], { encoding: "utf8" }));
    expect(pid).toBeGreaterThan(0);
    await end(running);
    await expect.poll(() => isAlive(pid)).toBe(false);
    expect(existsSync(own.path("../home/browser/Default"))).toBe(how === "closes");
  });

  test("says what to do where there is no browser", async () => {
    const own = sandbox();
    own.configure({ browser: { executable: "no-such-browser" } });
    const { text } = await (await builtInServer(own, "browser")).call("open", { url: site });
    expect(text).toBe("browser.executable is no-such-browser, and there is no such program.");
    expect(readdirSync(own.home)).toEqual(["agent.config.yaml"]);
  });
});
