import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../../src/desktop/x11/connection.ts";
import { open } from "../../src/desktop/x11/index.ts";
import { spareKeycodes } from "../../src/desktop/x11/keymap.ts";
import { FORM_PACKAGES, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { centreOf, useDisplay } from "./session.ts";

const AWKWARD = "a@b.com: x_Y #'\"\\|~^` zy ÉéßЖж 你好,世界 😀";
/** More different characters than any layout has spare keys. */
const MANY = String.fromCodePoint(...Array.from({ length: 80 }, (_, at) => 0x4e00 + 7 * at));

describeWith([...FORM_PACKAGES, "x11-xkb-utils"], "input on X11", () => {
  const on = useDisplay({ accessibility: false });
  const type = async (text, desktop = on.desktop) => {
    const characters = [...text];
    for (const [at, character] of characters.entries())
      await desktop.type(character, characters.slice(at + 1).join(""));
  };
  const chord = (...keys) => {
    for (const key of keys) on.desktop.key(key, true);
    for (const key of keys.toReversed()) on.desktop.key(key, false);
  };
  const layout = async (name) => {
    await on.display.run("setxkbmap", name);
    onTestFinished(() => on.display.run("setxkbmap", "us"));
  };
  const printed = (program, line) => until(line, () => program.lines.includes(line));
  const spares = () => {
    const server = new Connection(on.display.env.DISPLAY);
    const { length } = spareKeycodes(server);
    server.close();
    return length;
  };

  test.each(["us", "de", "fr", "ru"])(
    "any text arrives as it is under the %s layout, Caps Lock or not",
    async (name) => {
      await layout(name);
      const form = await on.form();
      await type(AWKWARD);
      await on.display.xdotool("key", "Caps_Lock");
      await type(AWKWARD).finally(() => on.display.xdotool("key", "Caps_Lock"));
      await expect.poll(() => form.lines.at(-1)).toBe(`Customer: ${AWKWARD}${AWKWARD}`);
      chord("Control", "a");
      await type("x");
      await form.printed("Customer: x");
    },
  );

  test("a program that is slow to read still gets the right characters, and the layout is left as it was", async () => {
    await layout("us");
    const form = await on.form();
    const before = spares();
    const desktop = open(on.display.env);
    await form.tell("hang 1");
    await type(MANY, desktop);
    await expect.poll(() => form.lines.at(-1)).toBe(`Customer: ${MANY}`);
    desktop.close();
    expect(spares()).toBe(before);
  });

  test("what has no key is refused, not dropped", async () => {
    await expect(on.desktop.type("\u0007")).rejects.toThrow('There is no key for "\\u0007"');
    expect(() => on.desktop.key("Hyperspace", true)).toThrow(/no key/);
  });

  test("chords, buttons and the wheel arrive where they were aimed, and no modifier lingers", async () => {
    const program = await on.events();
    const { x, y } = program.window.box;
    chord("Control", "Shift", "F5");
    chord("Control", "+");
    chord("PageDown");
    on.desktop.movePointer({ x: x + 17, y: y + 23 });
    on.desktop.click("right");
    on.desktop.scroll({ down: 2, right: -1 });
    await printed(program, "scroll left");
    expect(program.lines.filter((line) => !/^up|_L$/.test(line))).toEqual([
      "down <Primary><Shift>F5",
      "down <Primary><Shift>plus",
      "down Page_Down",
      "press 3 17 23",
      "release 3",
      "scroll down",
      "scroll down",
      "scroll left",
    ]);
    expect(on.desktop.pointer()).toEqual({ x: x + 17, y: y + 23 });
    expect(on.desktop.idleMs()).toBeLessThan(20_000);
  });

  test("another connection releases what is held, and sends nothing for what is not", async () => {
    const program = await on.events();
    const other = open(on.display.env);
    on.desktop.movePointer(centreOf(program.window));
    on.desktop.key("Control", true);
    on.desktop.button("right", true);
    other.releaseAll();
    other.releaseAll();
    other.close();
    await type("z");
    await printed(program, "up z");
    const seen = program.lines.map((line) => line.split(" ").slice(0, 2).join(" "));
    expect(seen).toEqual(["down Control_L", "press 3", "up Control_L", "release 3", "down z", "up z"]);
    on.desktop.releaseAll();
  });

  test("kill -9 leaves no key or button down, and no key borrowed", async () => {
    await layout("us");
    const program = await on.events();
    const before = spares();
    on.desktop.movePointer(centreOf(program.window));
    const script = `import(process.argv[1]).then(async ({ open }) => {
      const desktop = open();
      await desktop.type("你");
      desktop.key("Shift", true);
      desktop.button("right", true);
      process.kill(process.pid, "SIGKILL");
    })`;
    await on.display.start(process.execPath, [
      "-e",
      script,
      new URL("../../src/desktop/x11/index.ts", import.meta.url).href,
    ]);
    await printed(program, "up Shift_L");
    await printed(program, "release 3");
    await expect.poll(spares).toBe(before);
  });
});
