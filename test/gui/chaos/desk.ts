// The order desk of programs/desk.py, on a display.
import { join } from "node:path";
import { TREE_PACKAGES, until } from "../../support/display.ts";

export const DESK_PACKAGES = [
  ...TREE_PACKAGES,
  "python3-gi",
  "gir1.2-gtk-3.0",
  "python3-pyqt5",
  "python3-tk",
  "wmctrl",
  "libxres1",
];
export const DESK = join(import.meta.dirname, "programs/desk.py");

/** `tell` sends an order, and gives the desk's values, its rows and its record since the last order. */
export async function openDesk(display, kit: "qt" | "gtk" | "tk") {
  const program = await display.start("/usr/bin/python3", [DESK, kit, String(display.scale)]);
  await display.window("^Order desk");
  async function tell(order = {}) {
    program.lines.length = 0;
    program.child.stdin.write(`${JSON.stringify(order)}\n`);
    return JSON.parse(await until("the desk's answer", () => program.lines[0]));
  }
  return { ...program, tell };
}
