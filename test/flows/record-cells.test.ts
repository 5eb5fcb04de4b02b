import { expect, test } from "vitest";
import { cellEditIn } from "../../src/flows/record/cells.ts";

const cell = (address, x) => ({
  role: "cell",
  name: "",
  address,
  method: "accessibility",
  box: { x, y: 0, width: 50, height: 20 },
});
const [b2, c2] = [cell("B2", 50), cell("C2", 100)];
/** A sheet whose tree is too late to show what was typed. */
const paneOf = (kind) => ({
  window: { id: 1, kind, scale: 1 },
  box: { x: 0, y: 0, width: 200, height: 100 },
  local: (box) => box,
  tree: async () => [b2, c2],
  elements: async () => [b2, c2],
});

function typingAfterTab(panes) {
  const moment = { time: 0, until: 0, panes };
  const strokes = [..."C7"].map((text) => ({ text, chord: text }));
  const gestures = [
    { kind: "typing", strokes },
    { kind: "chord", chord: "Enter" },
  ];
  const played = gestures.map((gesture) => ({ ...gesture, time: 0, before: moment, after: moment }));
  return cellEditIn(played, ["B2"], { element: b2, pane: panes[0], score: 1 });
}

test("keys after Tab belong to the next cell, though no tree showed them there", async () => {
  expect(await typingAfterTab([paneOf("normal")])).toMatchObject({
    field: { element: c2 },
    value: { text: "C7" },
    length: 2,
  });
});

test("but not while a dialog is open", async () => {
  expect(await typingAfterTab([paneOf("normal"), paneOf("dialog")])).toBeUndefined();
});
