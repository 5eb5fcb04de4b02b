import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { readImage } from "../../src/vision/codec.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay } from "../support/display.ts";
import { builtInServer } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";

test("without a display, the commands say so", async () => {
  expect(await sandbox().run(["gui", "windows"])).toMatchObject({ code: 1, stderr: expect.stringMatching(/display/i) });
});

describeWith(FORM_PACKAGES, "the desktop by hand and from another host", () => {
  let display: TestDisplay;
  let form: Awaited<ReturnType<TestDisplay["openForm"]>>;
  beforeAll(async () => {
    display = await openDisplay({ width: 1000, height: 700 });
  });
  beforeEach(async () => {
    form = await display.openForm();
    onTestFinished(form.kill);
  });
  afterAll(() => display?.close());

  function listed(more = {}) {
    const box = sandbox({}, display.env);
    box.configure({ gui: { whitelist: ["form.py"], ...more } });
    return box;
  }

  test("a program is read only once it is allowed, and allowing it keeps the config's comments", async () => {
    const box = sandbox({ "../home/agent.config.yaml": "# mine\r\ngui:\r\n" }, display.env);
    expect((await box.run(["gui", "windows"])).stdout).toBe("- form.py (not on the whitelist)\nWhitelist: empty\n");
    const refused = await box.run(["gui", "snapshot", "--window", "form.py"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("deskhand gui allow form.py") });
    await box.run(["gui", "allow", "form.py"]);
    expect(box.read("../home/agent.config.yaml")).toContain("# mine");
    expect((await box.run(["gui", "snapshot"])).stdout).toMatch(/^window "Order form"[\s\S]*button "Submit"/);
  });

  test("find, read and shot", async () => {
    const box = listed();
    const found = await box.run(["gui", "find", "--text", "Remove", "--text", "Nowhere", "--json"]);
    expect(JSON.parse(found.stdout)).toMatchObject([{ query: "Remove", matches: [{}, {}] }, { matches: [] }]);
    expect((await box.run(["gui", "find", "--text", "Submitted"])).stdout).toMatch(/not found\. [A-Z].*"Submit"/);
    expect((await box.run(["gui", "read", "--near", "Colour"])).stdout).toBe("Green\n");
    await box.run(["gui", "shot", "屏幕.png"]);
    expect((await readImage(box.path("屏幕.png"))).pixels).toMatchObject({ width: 1000, height: 700 });
  });

  test("the server acts, shows a picture on request, and does nothing on bad arguments", async () => {
    const { call } = await builtInServer(listed({ confirm: false }), "gui");
    expect((await call("click", { text: "Submit" })).text).toContain("No window is chosen");
    expect((await call("windows", { focus: "Order" })).text).toMatch(/^verified[\s\S]*button "Submit"/);
    expect(await call("click", { text: "Submit", expect: { txt: "Order" } })).toMatchObject({ isError: true });
    expect(form.lines).toEqual([]);
    expect((await call("click", { text: "Submit", expect: { text: "Order 17" } })).text).toMatch(/^verified/);
    expect((await call("snapshot", { image: true })).content[1]).toMatchObject({ mimeType: "image/png" });
  });
});
