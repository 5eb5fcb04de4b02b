import { expect, onTestFinished, test } from "vitest";
import { open } from "../../src/desktop/x11/index.ts";
import { DISPLAY_PACKAGES, FORM_PACKAGES, openDisplay, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { centreOf, useDisplay } from "./session.ts";

describeWith([...FORM_PACKAGES, "libxres1", "wmctrl"], "windows on X11", () => {
  const on = useDisplay({ scale: 1.5 });
  const titles = () => on.desktop.windows().map(({ title }) => title);

  test("a window has its title, place, scale and the process that really owns it", async () => {
    const { id, pid } = await on.form("订单 é");
    await on.display.run("xprop", "-id", id, "-f", "_NET_WM_PID", "32c", "-set", "_NET_WM_PID", 1);
    const facts = await on.display.run("xwininfo", "-id", id);
    const fact = (name) => Number(new RegExp(`${name}: +(-?\\d+)`).exec(facts)[1]);
    const box = { x: fact("left X"), y: fact("left Y"), width: fact("Width"), height: fact("Height") };
    const [window] = on.desktop.windows();
    expect(window).toMatchObject({ id, title: "订单 é", box, scale: 1.5, kind: "normal", minimized: false });
    expect(window.program).toMatchObject({ pid, path: expect.stringContaining("python3") });
    expect(window.program.args.at(-1)).toBe("订单 é");
    expect(window.program.ancestors[0]).toEqual({ pid: process.pid, path: process.execPath });
    expect(window.frame.y).toBeLessThan(box.y);
    expect(on.desktop.displays()).toEqual([
      { box: { x: 0, y: 0, width: 1920, height: 1080 }, scale: 1.5, primary: true },
    ]);
  });

  test("the top window gets the click, and focus brings one back from below, an icon or another workspace", async () => {
    const lower = await on.events("lower");
    const upper = await on.events("upper");
    await on.display.xdotool("windowmove", "--sync", upper.window.id, lower.window.frame.x, lower.window.frame.y + 9);
    const spot = centreOf(lower.window);
    expect([titles(), on.desktop.windowAt(spot).title]).toEqual([["upper", "lower"], "upper"]);
    expect(on.desktop.windowAt({ x: 1, y: 1 })).toBeUndefined();
    const { id } = lower.window;
    for (const hide of [[], ["windowminimize", id], ["set_desktop_for_window", id, 1]]) {
      if (hide.length > 0) {
        await on.display.xdotool(...hide);
        await until("it to hide", () => on.desktop.windows().find((window) => window.id === id).minimized);
      }
      on.desktop.focus(lower.window);
      await until("it to return", () => on.desktop.focused()?.id === id && on.desktop.windowAt(spot)?.id === id);
    }
  });

  test("a dialog and an open list name their owner, and the list has the keyboard", async () => {
    const { window, pid } = await on.form();
    on.click(await on.node(window, ({ role }) => role === "combobox"));
    expect(await on.popup()).toMatchObject({ owner: window.id, program: { pid } });
    expect(on.desktop.unavailable()).toBeUndefined();
    await on.display.xdotool("key", "Escape");
    await until("the list to close", () => on.desktop.focused()?.id === window.id);
    on.click(await on.node(window, ({ name }) => name === "Archive"));
    await expect.poll(() => on.desktop.focused()).toMatchObject({ kind: "dialog", owner: window.id });
  });

  test("a capture is RGBA, exact to the pixel, and black off the screen", async () => {
    const { window } = await on.events();
    const { x, y } = window.box;
    const corner = () => [...on.desktop.capture({ x: x - 1, y, width: 2, height: 1 }).data];
    await until("the window to be painted", () => corner().slice(4).join() === "200,30,10,255");
    expect(corner().slice(0, 4)).not.toEqual([200, 30, 10, 255]);
    const wide = on.desktop.capture({ x: -10, y, width: 2000, height: 1 }).data;
    const at = (column) => [...wide.subarray(4 * column, 4 * column + 4)];
    expect([at(0), at(x + 10), at(1999)]).toEqual([
      [0, 0, 0, 255],
      [200, 30, 10, 255],
      [0, 0, 0, 255],
    ]);
    expect([...on.desktop.capture({ x: 5000, y: 0, width: 1, height: 1 }).data]).toEqual([0, 0, 0, 255]);
  });

  test("a capture that builds on the last one is the same as a fresh one, and leaves that one alone", async () => {
    const { window } = await on.events();
    const { x, y } = window.box;
    // It reaches off the screen, and its height is no whole number of bands.
    const box = { x: -10, y: -5, width: x + 60, height: y + 203 };
    const corner = (top) => [...on.desktop.capture({ x, y: top, width: 1, height: 1 }).data].join();
    await until("the window to be painted", () => corner(y) === "200,30,10,255");
    const first = on.desktop.capture(box);
    const copy = Buffer.from(first.data);
    on.desktop.releaseCaptureMemory();
    expect(on.desktop.capture(box, first) === first).toBe(true);
    await on.display.xdotool("windowmove", window.id, x + 20, y + 90);
    await until("it to move", () => corner(y) !== "200,30,10,255");
    await until("both captures to agree", () => {
      const second = on.desktop.capture(box, first);
      return !copy.equals(second.data) && Buffer.compare(second.data, on.desktop.capture(box).data) === 0;
    });
    expect(copy.equals(first.data)).toBe(true);
  });

  test("a window that has closed is no error, and a hung one does not respond", async () => {
    const form = await on.form();
    await until("an answer", () => on.desktop.responds(form.window));
    await form.tell("hang 60");
    expect(await on.desktop.responds(form.window)).toBe(false);
    await form.kill();
    await until("it to go", () => titles().length === 0);
    on.desktop.focus(form.window);
    expect(await on.desktop.responds(form.window)).toBe(false);
  });

  test("the terminal that started a process is its own", async () => {
    const script = `import(process.argv[1]).then(({ open }) => console.log("own", ...open().ownTerminal()))`;
    const terminal = `
import gi, subprocess, sys
gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk
Gtk.Window(title="terminal").show_all()
GLib.io_add_watch(sys.stdin, GLib.IO_IN, lambda *_: subprocess.run(sys.argv[1:]).returncode)
Gtk.main()`;
    const module = new URL("../../src/desktop/x11/index.ts", import.meta.url).href;
    await on.events("bystander");
    const host = await on.program(
      "terminal",
      "/usr/bin/python3",
      "-c",
      terminal,
      process.execPath,
      "-e",
      script,
      module,
    );
    host.child.stdin.write("\n");
    expect(await until("its answer", () => host.lines[0])).toBe(`own ${host.window.id}`);
  });

  test("a window that covers the screen and takes the keyboard is a lock", async () => {
    const locker = `
import gi
gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, Gtk
window = Gtk.Window(type=Gtk.WindowType.POPUP, default_width=1920, default_height=1080)
window.connect("map-event", lambda w, _: w.get_display().get_default_seat().grab(w.get_window(), Gdk.SeatCapabilities.ALL, True) and None)
window.show_all()
Gtk.main()`;
    const lock = await on.display.start("/usr/bin/python3", ["-c", locker]);
    onTestFinished(lock.kill);
    await expect.poll(() => on.desktop.unavailable()).toBe("locked");
    await lock.kill();
    await expect.poll(() => on.desktop.unavailable()).toBeUndefined();
  });
});

describeWith(DISPLAY_PACKAGES, "without a usable X11 display", () => {
  test("Wayland and a missing display are each named", () => {
    expect(() => open({ WAYLAND_DISPLAY: "wayland-0" })).toThrow(/Wayland session/);
    expect(() => open({})).toThrow(/DISPLAY is not set/);
  });

  test("a display that goes away is reported, and the process lives on", async () => {
    const display = await openDisplay({ accessibility: false, width: 200, height: 200 });
    const desktop = open({ ...display.env, WAYLAND_DISPLAY: "wayland-0" });
    desktop.key("Shift", true);
    await display.close();
    expect(() => desktop.pointer()).toThrow(/disconnected/);
    expect(() => desktop.windows()).toThrow(/disconnected/);
    expect(desktop.unavailable()).toBe("disconnected");
    desktop.releaseAll();
    desktop.close();
  });
});
