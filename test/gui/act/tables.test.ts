import { expect, onTestFinished, test } from "vitest";
import { openDisplay, TREE_PACKAGES } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { DESK_PACKAGES, openDesk } from "../chaos/desk.ts";
import { handsOn } from "../hands.ts";

async function onDisplay(options, config) {
  const display = await openDisplay({ width: 1000, height: 600, ...options });
  onTestFinished(display.close);
  const box = sandbox();
  const hands = await handsOn(display, box, config);
  onTestFinished(hands.close);
  return { display, box, ...hands };
}

describeWith(DESK_PACKAGES, "a table", () => {
  test.each([
    ["gtk", true],
    ["tk", false],
  ])("in %s is shown in rows, read whole, and filled out of view", async (kit, accessibility) => {
    const { display, act, snapshot, caller } = await onDisplay({ accessibility }, { whitelist: ["desk.py"] });
    const desk = await openDesk(display, kit);
    await act("focus", { window: "Order desk" });
    const { text } = await snapshot();
    expect(text.replace(/ \[e\d+\]/g, "")).toContain('- cell "Denver" | cell "" | cell "15"\n');
    const [, ref] = /"Bergen".*"40" \[(e\d+)\]/.exec(text);
    caller.describe = false;

    const { rows } = await desk.tell();
    const whole = await act("read", { role: "table" });
    expect(whole.value).toBe([["City", "Note", "Total"], ...rows].map((row) => row.join("\t")).join("\n"));
    expect(await act("read", { row: 17, column: 3 })).toMatchObject({ status: "verified", value: "8" });
    expect(await act("set", { row: "Lyon", column: "Total", value: "-0.50" })).toMatchObject({ status: "verified" });
    expect(await act("click", { text: "Vienna", role: "cell" }, { window: "Vienna" })).toMatchObject({
      status: "verified",
    });
    expect((await desk.tell()).rows[2]).toEqual(["Lyon", "zinc", "-0.50"]);

    // Osaka holds 40 too, and the two change places.
    await act("read", { row: "Osaka" });
    await desk.tell({ trick: { name: "sort", when: "hover", order: [3, 1, 2, 0, ...[...rows.keys()].slice(4)] } });
    const clicked = await act("click", { ref }, { window: "Bergen" });
    expect(clicked).toMatchObject({ status: "verified", durable: { args: { row: "Bergen", column: "Total" } } });
  });

  test("is not pressed again until Qt has scrolled a row that its edge cut off into view", async () => {
    const { display, act, snapshot, caller } = await onDisplay({ accessibility: true }, { whitelist: ["desk.py"] });
    const desk = await openDesk(display, "qt");
    await act("focus", { window: "Order desk" });
    const { rows } = await desk.tell();
    const citiesShown = async () => {
      const { text } = await snapshot();
      return rows.map(([city]) => city).filter((city) => text.includes(`cell "${city}"`));
    };
    const shown = await citiesShown();
    caller.describe = false;
    await act("click", { row: shown.at(-1), column: "Note" });
    await act("click", { row: shown[4], column: "Note" });
    // Had the second press come sooner, it would have raced the scroll or cancelled it.
    expect((await citiesShown())[0]).toBe(shown[1]);
    const presses = (await desk.tell()).record.filter(([kind]) => kind === "press");
    expect(presses.map(([, city]) => city)).toEqual([shown.at(-1), shown[4]]);
  });
});

describeWith([...TREE_PACKAGES, "libreoffice-calc", "libreoffice-gtk3", "libxres1"], "LibreOffice Calc", () => {
  test("is listed by its wrapper's name, and its cells are filled from the tree and from pixels", async () => {
    const { display, box, act, snapshot, hands, caller } = await onDisplay({}, { whitelist: ["soffice"], timeout: 20 });
    const parts = Array.from({ length: 30 }, (_, at) => `Part ${at},${at},`);
    box.write("stock.csv", ["Item,Qty,Note", "Bolts,40,zinc", ...parts, "Washers,7,"].join("\n"));
    const args = [
      `-env:UserInstallation=file://${display.root}/office`,
      "--norestore",
      "--nologo",
      "--infilter=CSV:44,34,76",
    ];
    await display.start("soffice", [...args, box.path("stock.csv")], { SAL_USE_VCLPLUGIN: "gtk3" });
    await expect
      .poll(async () => (await act("focus", { window: "stock.csv" })).status, { timeout: 100_000 })
      .toBe("verified");
    await expect.poll(async () => (await snapshot()).text).toMatch(/cell A2 "Bolts" \[e\d+\] \| cell B2 "40"/);
    await act("key", { keys: "Escape" });
    caller.describe = false;

    expect(await act("type", { text: "Nuts\t15", into: { cell: "A3" }, replace: true })).toMatchObject({
      status: "verified",
    });
    expect(await act("set", { near: "Bolts", value: "007" })).toMatchObject({ code: "gui.typed_differs" });
    expect(await act("read", { row: "Washers", column: "Qty" })).toMatchObject({ status: "verified", value: "7" });
    hands.config = { ...hands.config, locate: ["ocr"] };
    const set = await act("set", { row: "Bolts", column: "Qty", value: "-5.5" });
    expect(set).toMatchObject({ status: "verified", match: { method: "ocr" } });
    hands.config = { ...hands.config, locate: ["accessibility"] };
    const lines = (await act("read", { role: "table" })).value.split("\n");
    expect([lines.length, ...lines.slice(0, 3), lines.at(-1)]).toEqual([
      33,
      "Item\tQty\tNote",
      "Bolts\t-5.5\tzinc",
      "Nuts\t15\t",
      "Washers\t7\t",
    ]);

    // Calc's objects keep the text of an emptied cell, and those made while a formula is typed have none.
    const textAt = async (cell) => (await act("read", { cell })).value;
    await act("key", { keys: "Ctrl+Home" });
    expect(await textAt("C2")).toBe("zinc");
    await act("click", { cell: "C2" });
    expect(await textAt("C2")).toBe("zinc");
    await act("key", { keys: "Delete" });
    expect(await textAt("C2")).toBe("");
    await act("key", { keys: "Ctrl+Z" });
    await act("key", { keys: "Ctrl+Home" });
    expect(await textAt("C2")).toBe("zinc");
    await act("key", { keys: "Ctrl+Y" });
    await act("key", { keys: "Ctrl+Home" });
    expect(await textAt("C2")).toBe("");
    await display.xdotool("type", "=");
    await display.xdotool("key", "Next");
    await expect.poll(async () => (await snapshot()).text).not.toContain("spreadsheet, showing");
    await act("key", { keys: "Escape" });
    expect(await act("read", { row: "Washers", column: "Qty" })).toMatchObject({ value: "7" });
  }, 240_000);
});
