// A real window whose tree is made to tell less, as one on Windows may. The pixels have to make up for it.
import { expect, onTestFinished, test } from "vitest";
import { useDisplay } from "../../desktop/session.ts";
import { FORM_PACKAGES } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

describeWith(FORM_PACKAGES, "a tree that tells too little", () => {
  const on = useDisplay();

  async function formWith(change) {
    const form = await on.form();
    await on.node(form.window, ({ name }) => name === "Ready");
    const tree = async (...args) => change(await on.desktop.tree(...args));
    const hands = await handsOn(on.display, sandbox(), { whitelist: ["form.py"] }, { ...on.desktop, tree, close() {} });
    onTestFinished(hands.close);
    expect((await hands.act("focus", { window: "Order form" })).status).toBe("verified");
    return { ...hands, form };
  }

  test("where it is partial, the rest is read from pixels, and a twin there makes a target ambiguous", async () => {
    const { act, snapshot, form } = await formWith(({ nodes }) => {
      const [left] = nodes.filter(({ name }) => name === "Remove").sort((a, b) => a.box.x - b.box.x);
      return { nodes: nodes.filter((node) => node === left || node.box.y < left.box.y), isPartial: true };
    });
    expect((await snapshot()).text).toMatch(/\(partial: .*button "Submit".*text "Save As" \[e\d+\] ocr/s);
    expect((await act("click", { text: "Remove" })).code).toBe("gui.ambiguous_target");
    expect((await act("click", { text: "Save As" })).match.method).toBe("ocr");
    await form.printed("clicked Save As");
  });

  test("where it has no values or states, text is added at the end and read back, and a mark is seen", async () => {
    const { act, form } = await formWith(({ nodes }) => ({
      nodes: nodes.map(({ value, checked, ...node }) => node),
      isPartial: false,
    }));
    for (const text of ["A name that reaches past the middle", "!"]) {
      expect((await act("type", { text, into: { near: "Customer" } })).status).toBe("verified");
    }
    await form.printed("Customer: A name that reaches past the middle!");
    expect((await act("type", { text: "abcdef", into: { near: "Short code" } })).message).toContain('holds "abcd"');
    expect((await act("set", { text: "Gift wrap", checked: true })).status).toBe("verified");
    await form.printed("gift True");
  });
});
