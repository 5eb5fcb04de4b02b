import { expect, onTestFinished, test } from "vitest";
import { openDisplay } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { DESK_PACKAGES } from "../chaos/desk.ts";
import { handsOn } from "../hands.ts";

const OPTIONS = `import tkinter as tk
from tkinter import ttk
root = tk.Tk()
root.title("Options")
for name, state in [("Urgent", ["selected", "pressed"]), ("Fragile", ["selected"]), ("Insured", [])]:
    box = ttk.Checkbutton(root, text=name)
    box.state(["!alternate", *state])
    box.pack(padx=60, pady=15)
root.mainloop()
`;

describeWith(DESK_PACKAGES, "a check box in pixels", () => {
  test("that Tk has left held down is not taken for an empty one", async () => {
    const display = await openDisplay({ accessibility: false });
    onTestFinished(display.close);
    const box = sandbox({ "options.py": OPTIONS });
    const { act, close } = await handsOn(display, box, { whitelist: ["options.py"] });
    onTestFinished(close);
    await display.start("/usr/bin/python3", [box.path("options.py")]);
    await display.window("Options");
    await act("focus", { window: "Options" });
    expect(await act("set", { text: "Fragile", checked: true })).toMatchObject({ status: "verified" });
    expect(await act("set", { text: "Insured", checked: false })).toMatchObject({ status: "verified" });
    expect(await act("set", { text: "Urgent", checked: false })).toMatchObject({ code: "gui.check_unreadable" });
  });
});
