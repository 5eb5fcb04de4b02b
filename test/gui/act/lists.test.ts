import { expect, onTestFinished, test } from "vitest";
import { open } from "../../../src/desktop/x11/index.ts";
import { openDisplay } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { DESK_PACKAGES, openDesk } from "../chaos/desk.ts";
import { handsOn } from "../hands.ts";

describeWith(DESK_PACKAGES, "a drop-down list", () => {
  test("is opened by a click that no stall can hold down, since GTK chooses at a late release", async () => {
    const display = await openDisplay({ width: 1000, height: 600 });
    onTestFinished(display.close);
    const desktop = open(display.env);
    const { button } = desktop;
    const held = [];
    desktop.button = (which, down) => {
      held.push(which);
      button(which, down);
    };
    const { act, close } = await handsOn(display, sandbox(), { whitelist: ["desk.py"] }, desktop);
    onTestFinished(close);
    const desk = await openDesk(display, "gtk");
    await act("focus", { window: "Order desk" });
    expect(await act("set", { near: "Insured", value: "Yes" })).toMatchObject({ status: "verified" });
    expect((await desk.tell()).record.filter(([kind]) => kind === "chose")).toEqual([["chose", "Insured", "Yes"]]);
    expect(held).toEqual([]);
  });
});
