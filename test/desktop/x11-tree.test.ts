import { expect, test } from "vitest";
import { FORM_PACKAGES, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { BUDGET, useDisplay } from "./session.ts";

const named = (wanted) => (node) => node.name === wanted;

describeWith([...FORM_PACKAGES, "cmake-qt-gui"], "trees on X11 at 250 %", () => {
  const on = useDisplay({ scale: 2.5, width: 2560, height: 1440 });
  const names = async (window) => (await on.desktop.tree(window, BUDGET))?.nodes.map(({ name }) => name);

  test("a GTK window tells its controls and their state, in boxes that a click hits", async () => {
    const form = await on.form();
    for (const character of "张三\t\tsecret") await on.desktop.type(character);
    on.click(await on.node(form.window, named("Gift wrap")));
    await form.printed("gift True");
    const { nodes: tree } = await on.desktop.tree(form.window, BUDGET);
    for (const node of [
      { role: "checkbox", name: "Gift wrap", checked: true, focused: true },
      { role: "textbox", value: "张三", enabled: true },
      { role: "textbox", secret: true },
      { role: "combobox", name: "", value: "Green" },
      { role: "text", name: "Ready" },
    ]) {
      expect(tree).toContainEqual(expect.objectContaining(node));
    }
    expect(tree.find(({ secret }) => secret)).not.toHaveProperty("value");

    on.click(tree.find(({ role }) => role === "combobox"));
    expect(await names(await on.popup())).toEqual(["Green", "Dark Orange", "Orange"]);
    expect(await names(form.window)).not.toContain("Orange");
  });

  test("a Qt window keeps its menu and its dialog apart from itself", async () => {
    const { window } = await on.program("CMake", "cmake-gui");
    expect(await on.node(window, named("Open Project"))).toMatchObject({ role: "button", enabled: false });
    on.click(await on.node(window, named("File")));
    expect(await names(await on.popup())).toEqual(["Reload Cache", "Delete Cache", "Exit"]);
    expect(await names(window)).not.toContain("Exit");
    await on.display.xdotool("key", "Escape");
    await until("the menu to close", () => on.desktop.focused()?.id === window.id);
    on.click(await on.node(window, named("Browse Source...")));
    const dialog = await until("the dialog", () => on.desktop.windows().find(({ kind }) => kind === "dialog"));
    await on.node(dialog, named("Choose"));
    expect(await names(dialog)).not.toContain("Configure");
    expect(await names(window)).not.toContain("Choose");
  });

  test("of 50,000 rows, those in view are read and no others", async () => {
    const { window } = await on.events("table");
    await on.node(window, named("Row 30001"));
    const rows = (await names(window)).filter((name) => name.startsWith("Row "));
    const first = Number(rows[0].slice(4));
    expect(rows).toEqual(rows.map((_, at) => `Row ${first + at}`));
    expect(first).toBeGreaterThanOrEqual(29_999);
    expect(rows.length).toBeGreaterThan(6);
    expect(rows.length).toBeLessThan(16);
  });

  test("the budgets hold, and a hung program spoils neither another's tree nor its own later", async () => {
    const hung = await on.form("Hung");
    const other = await on.form("Other");
    await on.node(hung.window, named("Submit"));
    process.kill(hung.pid, "SIGSTOP");
    expect(await on.desktop.tree(hung.window, { ms: 200, nodes: 2000 })).toBeUndefined();
    await on.node(other.window, named("Submit"));
    const { nodes, isPartial } = await on.desktop.tree(other.window, { ...BUDGET, nodes: 5 });
    expect([nodes.length <= 5, isPartial]).toEqual([true, true]);
    process.kill(hung.pid, "SIGCONT");
    expect(await names(hung.window)).toContain("Submit");
  });
});
