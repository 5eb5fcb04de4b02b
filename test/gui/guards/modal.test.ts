import { expect, onTestFinished, test } from "vitest";
import { openDisplay } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { DESK_PACKAGES } from "../chaos/desk.ts";
import { handsOn } from "../hands.ts";

const STOCK = `import sys
from PyQt5.QtWidgets import QApplication, QMessageBox, QPushButton
app = QApplication([])
sort = QPushButton("Sort", windowTitle="Stock", clicked=lambda: print("sorted", flush=True))
sort.setGeometry(50, 50, 200, 100)
sort.show()
question = QMessageBox(QMessageBox.Question, "Busy", "Abort the other operation?", QMessageBox.Yes | QMessageBox.No)
question.setModal(sys.argv[1] == "modal")
question.show()
app.exec()
`;

async function atStock(modality) {
  const display = await openDisplay({ width: 1000, height: 600 });
  onTestFinished(display.close);
  const box = sandbox({ "stock.py": STOCK });
  const hands = await handsOn(display, box, { whitelist: ["stock.py"], timeout: 3 });
  onTestFinished(hands.close);
  const { lines } = await display.start("/usr/bin/python3", [box.path("stock.py"), modality]);
  await Promise.all([display.window("Stock"), display.window("Busy")]);
  hands.caller.describe = false;
  await hands.act("focus", { window: "Stock" });
  return { ...hands, lines };
}

describeWith(DESK_PACKAGES, "a dialog with no owner that was open before the window was chosen", () => {
  test("gets no key until it has been shown, and blocks a click until it is answered, if it is modal", async () => {
    const { act, snapshot, lines } = await atStock("modal");
    expect(await act("key", { keys: "Enter" })).toMatchObject({ code: "gui.unexpected_window" });
    expect((await snapshot()).text).toContain("Abort the other operation?");
    const blocked = await act("click", { text: "Sort" });
    expect(blocked).toMatchObject({ status: "failed", message: expect.stringContaining('the dialog "Busy" blocks') });
    expect(await act("click", { text: "No" }, { gone: { window: "Busy" } })).toMatchObject({ status: "verified" });
    await act("click", { text: "Sort" });
    await expect.poll(() => lines).toEqual(["sorted"]);
  });

  test("is left alone otherwise", async () => {
    const { snapshot } = await atStock("modeless");
    const { text } = await snapshot();
    expect(text).toContain("Sort");
    expect(text).not.toContain("Abort");
  });
});
