// Wine 8 has no UI Automation, and Wine 10's gives no values or states. So the walk is given elements that are laid
// out as Microsoft documents them. `npm run bench -- windows qt` runs the client itself.
import { describe, expect, test, vi } from "vitest";
import { bestTree } from "../../src/desktop/win32/trees/choose.ts";
import { Reading } from "../../src/desktop/win32/trees/reading.ts";
import { tidied } from "../../src/desktop/win32/trees/tidy.ts";
import { UIA_CONTROL_TYPES } from "../../src/desktop/win32/uia/ids.ts";
import { walkUia } from "../../src/desktop/win32/uia/walk.ts";

const at = (x, y, width = 100, height = 20) => ({ x, y, width, height });
const element = (type, name, box, facts = {}, children = []) => ({
  type: UIA_CONTROL_TYPES[`UIA_${type}ControlTypeId`],
  name,
  box,
  children: () => children,
  ...facts,
});

function read(children, limits = {}) {
  const nodes = [];
  const reading = new Reading({ ms: 60_000, nodes: 100, ...limits }, ({ node }) => node && nodes.push(node));
  walkUia(element("Pane", "Window", at(0, 0, 800, 600), {}, children), reading);
  return { nodes: tidied(nodes).map(({ box, enabled, ...node }) => node), isPartial: reading.isPartial };
}

test("controls have their names, ids, values and states, and a password has no value", () => {
  const inner = element("Edit", "", at(0, 120, 80), { value: "Oslo", hasFocus: true });
  expect(
    read([
      element("TitleBar", "", at(0, 0), {}, [element("Button", "Close", at(0, 0))]),
      element("Button", "Save", at(0, 20), { id: "save" }, [element("Text", "Save", at(5, 20))]),
      element("Edit", "PIN", at(0, 40), { isPassword: true, value: "1234" }),
      element("Edit", "Untold", at(0, 60)),
      element("CheckBox", "All", at(0, 80), { toggleState: 2 }),
      element("CheckBox", "One", at(100, 80), { toggleState: 1 }),
      element("RadioButton", "Air", at(0, 100), { isSelected: false }),
      element("ComboBox", "City", at(0, 120), { expandState: 0 }, [inner]),
      element("Slider", "Volume", at(0, 140), { rangeValue: 0 }),
      element("TreeItem", "Docs", at(0, 160), { expandState: 0, isSelected: true }),
      element("TreeItem", "a.txt", at(0, 180), { expandState: 3 }),
      element("Document", "Page", at(0, 200), { isReadOnly: false, value: "a\rb" }),
      element("Button", "In a dialog", at(0, 220), { isElsewhere: true }),
    ]),
  ).toEqual({
    isPartial: false,
    nodes: [
      { role: "button", name: "Save", id: "save" },
      { role: "textbox", name: "PIN", secret: true },
      { role: "textbox", name: "Untold" },
      { role: "checkbox", name: "All", mixed: true },
      { role: "checkbox", name: "One", checked: true },
      { role: "radio", name: "Air", checked: false },
      { role: "combobox", name: "City", value: "Oslo", focused: true, editable: true },
      { role: "slider", name: "Volume", value: "0" },
      { role: "treeitem", name: "Docs", expanded: false, selected: true },
      { role: "treeitem", name: "a.txt" },
      { role: "textbox", name: "Page", value: "a\nb" },
    ],
  });
});

test("a grid gives its headings, and the cells in view with their rows and texts", () => {
  const cell = (row, x, y, value) => element("Custom", `Column ${x} Row ${row}`, at(x, y), { row, value });
  const row = (number, y, texts, facts = {}) =>
    element("DataItem", "Order", at(0, y, 200), facts, [cell(number, 0, y, texts[0]), cell(number, 100, y, texts[1])]);
  const headings = [element("HeaderItem", "City", at(0, 0)), element("HeaderItem", "Total", at(100, 0))];
  const grid = element("DataGrid", "", at(0, 0, 200, 40), {}, [
    element("Header", "", at(0, 0, 200), {}, headings),
    row(70, 20, ["Osaka", "120"], { isSelected: true }),
    row(71, 40, ["Lima", "85"]),
  ]);
  expect(read([grid]).nodes).toEqual([
    { role: "table", name: "" },
    { role: "columnheader", name: "City" },
    { role: "columnheader", name: "Total" },
    { role: "cell", name: "Osaka", row: 70, selected: true },
    { role: "cell", name: "120", row: 70, selected: true },
  ]);
});

describe("a tree is partial, and keeps what was read,", () => {
  const first = element("Button", "First", at(0, 0));
  const last = element("Button", "Last", at(0, 40));
  const names = ({ nodes, isPartial }) => [nodes.map(({ name }) => name), isPartial];

  test("at its limit of nodes", () => {
    expect(names(read([first, last], { nodes: 1 }))).toEqual([["First"], true]);
  });

  test("at its deadline", ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const children = () => vi.advanceTimersByTime(61_000) && [];
    expect(names(read([first, element("Pane", "", at(0, 20), { children }), last]))).toEqual([["First"], true]);
  });

  test("where an element does not give its children", () => {
    const mute = element("Pane", "", at(0, 20), { children: () => undefined });
    expect(names(read([first, mute, last]))).toEqual([["First", "Last"], true]);
  });
});

const LATE = { isPartial: true, isLate: true };
test.each([
  ["a whole tree", { count: 3 }, { count: 9 }, {}, "uia", 1],
  ["a huge tree", { count: 3, isPartial: true }, { count: 9 }, {}, "uia", 1],
  ["no tree", { count: 0 }, { count: 2 }, {}, "msaa", 2],
  ["a hung program", { count: 0, isHung: true }, { count: 2 }, {}, "uia", 1],
  ["a slow tree that MSAA reads in time", { count: 3, ...LATE }, { count: 9 }, {}, "msaa", 2],
  ["a slow tree of which MSAA knows less", { count: 3, ...LATE }, { count: 1 }, {}, "uia", 2],
  ["no tree, when it alone is asked", { count: 0 }, { count: 2 }, { reader: "uia" }, "uia", 1],
  ["a tree, when MSAA alone is asked", { count: 3 }, { count: 0 }, { reader: "msaa" }, "msaa", 1],
])("the reader that is taken where UI Automation finds %s", async (_, uia, msaa, budget, taken, attempts) => {
  const attempt = vi.fn(async (reader) => {
    const { count, ...facts } = { uia, msaa }[reader];
    return { reader, nodes: Array(count).fill({}), ...facts };
  });
  expect((await bestTree(attempt, { ms: 1, nodes: 9, ...budget })).reader).toBe(taken);
  expect(attempt).toHaveBeenCalledTimes(attempts);
});
