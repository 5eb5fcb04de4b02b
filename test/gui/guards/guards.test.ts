import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { open } from "../../../src/desktop/x11/index.ts";
import { auditFolder, readAudit } from "../../../src/gui/audit/log.ts";
import { readImage } from "../../../src/vision/codec.ts";
import { readLines } from "../../../src/vision/ocr.ts";
import { crop, isBlank, shift } from "../../../src/vision/pixels.ts";
import { FORM_PACKAGES, openDisplay, type TestDisplay, until } from "../../support/display.ts";
import { describeWith } from "../../support/needs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

describeWith([...FORM_PACKAGES, "zenity"], "the guards, with real windows", () => {
  let display: TestDisplay;
  beforeAll(async () => {
    display = await openDisplay({ width: 1100, height: 800 });
  });
  afterAll(() => display?.close());

  /** A form that the run has chosen. */
  async function atForm(config = {}) {
    const box = sandbox();
    const form = await display.openForm();
    const desktop = open(display.env);
    const run = await handsOn(display, box, { whitelist: ["form.py"], ...config }, desktop);
    onTestFinished(async () => {
      await Promise.all([run.close(), form.kill()]);
    });
    expect(await run.act("focus", { window: "Order form" })).toMatchObject({ status: "verified" });
    return { ...run, box, form, desktop };
  }

  /** An unlisted program, whose window opens over the middle of the screen and takes the keyboard. */
  async function stranger(size = ["--width=900", "--height=600"]) {
    const program = await display.start("zenity", ["--entry", "--title=Private", "--text=Salary 9000", ...size]);
    onTestFinished(program.kill);
    const id = await display.window("^Private$");
    await until("its keyboard", async () => Number(await display.xdotool("getactivewindow").catch(() => 0)) === id);
    return { ...program, id };
  }

  describe("the whitelist", () => {
    test("an unlisted program is neither launched, chosen nor named by its title", async () => {
      const { act, hands, caller } = await atForm();
      await stranger();
      for (const outcome of [await act("launch", { program: "zenity" }), await act("focus", { window: "zenity" })]) {
        expect(outcome).toMatchObject({ status: "refused", message: expect.stringContaining("gui allow zenity") });
      }
      expect((await hands.listWindows(caller)).text).not.toContain("Private");
    });

    test("its pixels are in no picture", async () => {
      const { hands, caller, desktop } = await atForm();
      const { id } = await stranger([]);
      const { box } = desktop.windows().find((window) => window.id === id);
      await until("it to be drawn", () => !isBlank(desktop.capture(box)));
      const { pixels } = await hands.screen(caller);
      expect([isBlank(crop(pixels, box)), isBlank(pixels)]).toEqual([true, false]);
    });

    test("a window that pops up between find and click gets no click", async () => {
      const { act, form, desktop } = await atForm();
      const presses = [vi.spyOn(desktop, "button"), vi.spyOn(desktop, "click")];
      const { id } = await stranger();
      await display.xdotool("windowunmap", "--sync", id);
      const { movePointer } = desktop;
      desktop.movePointer = (point) => {
        movePointer(point);
        display.runNow("xdotool", "windowmap", "--sync", id, "windowactivate", "--sync", id);
      };
      const outcome = await act("click", { text: "Submit" });
      expect(outcome).toMatchObject({ status: "refused", message: expect.stringContaining("zenity came over") });
      expect([presses.flatMap(({ mock }) => mock.calls), form.lines]).toEqual([[], []]);
    });

    test("a window that takes the keyboard in the middle of a text gets none of it", async () => {
      const { act, form, desktop } = await atForm();
      const other = await stranger([]);
      await display.xdotool("windowmove", "--sync", other.id, 0, 650);
      const { type } = desktop;
      desktop.type = async (character) => {
        await type(character);
        if (character !== "c") return;
        await form.printed("Customer: abc");
        await display.xdotool("windowactivate", "--sync", other.id);
      };
      const outcome = await act("type", { into: { near: "Customer" }, text: "abcdef" });
      expect(outcome.message).toContain("zenity has the keyboard; 3 characters had been typed");
      await display.xdotool("key", ..."mine", "Return");
      expect(await until("its answer", () => other.lines[0])).toBe("mine");
    });

    test("a listed interpreter also needs execute, and the user can list a program on the spot", async () => {
      const { act, caller, box } = await atForm({ whitelist: ["form.py", "python3"] });
      caller.permit = (group) => (group === "gui" ? "allow" : "ask");
      expect(await act("launch", { program: "python3" })).toMatchObject({ status: "refused", needs: ["execute"] });
      await stranger();
      caller.ask = async () => ({ action: "accept" });
      expect(await act("focus", { window: "zenity" })).toMatchObject({ status: "verified" });
      expect(box.read("../home/agent.config.yaml")).toContain("zenity");
    });
  });

  describe("the confirmation", () => {
    /** Has the run ask, and gives the previews that it puts on the screen. */
    function asking({ caller, desktop }, more) {
      Object.assign(caller, { permit: () => "ask" }, more);
      const confirm = vi.spyOn(desktop, "confirm");
      const shown = (count) =>
        until(`preview ${count}`, () => {
          const preview = confirm.mock.calls[count - 1]?.[0];
          const edge = preview && { x: preview.spot.x - 1, y: preview.spot.y, width: 1, height: 1 };
          return edge && desktop.capture(edge).data.join() === "255,59,48,255" && preview;
        });
      return { confirm, shown };
    }

    test("with nobody to ask, nothing is done and the rule is named", async () => {
      const run = await atForm();
      asking(run, {});
      expect(await run.act("click", { text: "Submit" })).toMatchObject({ status: "refused", needs: ["gui(form.py)"] });
      expect(run.form.lines).toEqual([]);
    });

    test("Esc refuses, Enter goes ahead at the target's new place, and A lasts until the turn ends", async () => {
      const run = await atForm();
      const { confirm, shown } = asking(run, { watched: true });
      const answered = async (key, meanwhile = async () => {}) => {
        const count = confirm.mock.calls.length + 1;
        const acting = run.act("click", { text: "Save As" });
        expect((await shown(count)).lines.join(" ")).toMatch(/in form\.py: click button "Save As"/);
        await meanwhile();
        await display.xdotool("key", key);
        return (await acting).status;
      };
      expect(await answered("Escape")).toBe("refused");
      expect(run.form.lines).toEqual([]);
      expect(await answered("Return", () => run.form.tell("move 40 30"))).toBe("unverified");
      await answered("a");
      await run.act("click", { text: "Save As" });
      expect(confirm).toHaveBeenCalledTimes(3);
      expect(run.form.lines).toEqual(["did move", ...Array(3).fill("clicked Save As")]);
      run.caller.turn = "2";
      expect(await answered("Escape")).toBe("refused");
    });

    test("in a session, keys that are typed into another window are no answer", async () => {
      const run = await atForm();
      const inTerminal = Promise.withResolvers();
      const { shown } = asking(run, { ask: () => inTerminal.promise });
      onTestFinished(() => inTerminal.resolve({ action: "cancel" }));
      const acting = run.act("click", { text: "Submit" });
      expect(await shown(1)).toMatchObject({ keyless: false });
      const other = await stranger([]);
      expect(await shown(2)).toMatchObject({ keyless: true });
      await display.xdotool("key", ..."bad", "Return");
      expect(await until("its answer", () => other.lines[0])).toBe("bad");
      inTerminal.resolve({ action: "decline", reason: "bad plan" });
      expect(await acting).toMatchObject({ status: "refused", message: "The user refused: bad plan" });
      expect(run.form.lines).toEqual([]);
    });
  });

  describe("the audit log", () => {
    test("has each action with its time and pictures, refused ones too", async () => {
      const { act, box } = await atForm();
      await act("click", { text: "Submit" }, { text: "Order 17" });
      await act("launch", { program: "zenity" });
      const [, click, launch] = readAudit("test", box.home);
      expect(launch).toMatchObject({ status: "refused", summary: "launch zenity" });
      expect(Date.parse(click.time)).toBeLessThanOrEqual(Date.parse(launch.time));
      const wordsIn = async ({ file }) => {
        const { pixels } = await readImage(join(auditFolder("test", box.home), file));
        return (await readLines(pixels, { scale: 1 })).map(({ text }) => text).join("\n");
      };
      expect(await wordsIn(click.before)).toContain("Ready");
      expect(await wordsIn(click.after)).toContain("Order 17");
    });

    test("keeps to its limit by dropping the oldest pictures first", async () => {
      const { act, box } = await atForm({ auditMegabytes: 0.1 });
      for (let count = 0; count < 8; count++) await act("key", { keys: "Tab" });
      const folder = auditFolder("test", box.home);
      const log = readAudit("test", box.home);
      const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(100_000);
      expect(log).toHaveLength(9);
      expect([log[1], log[8]].map(({ after }) => existsSync(join(folder, after.file)))).toEqual([false, true]);
    });

    test("that cannot be written stops the action", async () => {
      const { act, box, form } = await atForm();
      box.remove();
      box.write("../home/audit", "in the way");
      await expect(act("click", { text: "Submit" })).rejects.toThrow("audit");
      expect(form.lines).toEqual([]);
    });

    test("a secret is typed by name, and is in no result, snapshot, log or picture", async () => {
      vi.stubEnv("ORDER_TOKEN", "tangerine42");
      onTestFinished(() => void vi.unstubAllEnvs());
      const { act, snapshot, box, form } = await atForm({ secrets: ["ORDER_TOKEN"] });
      expect(await act("type", { secret: "PATH" })).toMatchObject({ status: "refused" });
      const outcome = await act("type", { into: { near: "Customer" }, secret: "ORDER_TOKEN" });
      await form.printed("Customer: tangerine42");
      const folder = auditFolder("test", box.home);
      const told = [
        JSON.stringify(outcome),
        (await snapshot({ ocr: true })).text,
        readFileSync(join(folder, "log.jsonl")),
      ];
      expect(told.join()).not.toContain("tangerine");
      const { after, match } = readAudit("test", box.home).at(-1);
      const { pixels } = await readImage(join(folder, after.file));
      expect(isBlank(crop(pixels, shift(match.box, { x: -after.box.x, y: -after.box.y })))).toBe(true);
    });
  });

  test("only one run at a time holds the mouse", async () => {
    const { box, form, hands } = await atForm();
    const second = await handsOn(display, box, { whitelist: ["form.py"], timeout: 0.2 });
    onTestFinished(second.close);
    const choose = () => second.act("focus", { window: "Order form" });
    expect(await choose()).toMatchObject({
      status: "failed",
      deferred: true,
      message: expect.stringContaining("holds the mouse"),
    });
    await hands.release();
    expect(await choose()).toMatchObject({ status: "verified" });
    expect(form.lines).toEqual([]);
  });
});
