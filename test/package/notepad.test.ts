// deskhand.exe works Wine's Notepad. The person at the screen is xdotool.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { readTemplate } from "../../src/vision/codec.ts";
import { openWineDesktop, WINE_DESKTOP_PACKAGES, type WineDesktop } from "../desktop/win32-support.ts";
import { until } from "../support/display.ts";
import { builtInServer } from "../support/mcp.ts";
import { describeWith } from "../support/needs.ts";

const TEXT = "你好，世界。Deskhand 2025";

describeWith(WINE_DESKTOP_PACKAGES, "deskhand.exe in Notepad under Wine", () => {
  describe.each([96, 144])("at %i DPI", (dpi) => {
    let place: WineDesktop;
    beforeAll(async () => {
      place = await openWineDesktop(dpi);
      // Wine sees only the keys that go to a window of its own, so one has the focus before Notepad opens.
      place.wine.spawn([], { program: "winemine" });
      await place.display.window("WineMine");
    });
    afterAll(() => place?.close());
    afterEach(() => place.wine.run(["/f", "/im", "notepad.exe"], { program: "taskkill" }));

    const overlays = () => place.display.xdotool("search", "--onlyvisible", "--name", "^Deskhand$").catch(() => "");

    /** The gui server as another host runs it, where confirmations are asked on the screen. */
    async function openHands(locate) {
      const { wine, display } = place;
      wine.configure({ gui: { whitelist: ["notepad"], locate, timeout: 30 } });
      const { cwd, env, ...command } = wine.command([]);
      const server = await builtInServer({ project: cwd, env }, "gui", { command });
      let answered = "";
      /** Calls a tool, and answers each question that it puts on the screen with `key`. */
      return async (tool, args, key = "Return") => {
        let result: { text: string } | undefined;
        let questions = 0;
        const calling = server.call(tool, args).then((value) => (result = value));
        await until(
          `the result of ${tool}`,
          async () => {
            const shown = await overlays();
            if (!shown.includes("\n") || shown === answered) return result;
            answered = shown;
            questions++;
            await display.xdotool("key", key);
          },
          100_000,
        );
        return { text: (await calling).text, questions };
      };
    }

    test.each(["ocr", "accessibility"])(
      "by %s alone, types Chinese and saves through the menu, each step confirmed",
      async (method) => {
        const act = await openHands([method]);
        const file = join(place.wine.project, `笔记${method}.txt`);
        // Wine gives menus no tree, so there they are worked by their keys.
        const menu =
          method === "ocr"
            ? [
                ["click", { text: "File", expect: { text: "Page Setup" } }],
                ["click", { text: "Save as", expect: { window: "Save As" } }],
              ]
            : [
                ["key", { keys: "Alt+F", expect: { change: true } }],
                ["key", { keys: "a", expect: { window: "Save As" } }],
              ];
        // Nor does it give an open list one.
        const encoding = { near: "Encoding", value: "Unicode (UTF-8)" };
        const choice =
          method === "ocr"
            ? [["set", encoding]]
            : [
                ["click", { near: "Encoding", expect: { change: true } }],
                ["key", { keys: "End Enter", expect: encoding }],
              ];
        const steps = [
          ["launch", { program: "notepad" }],
          ["type", { text: TEXT }],
          ...menu,
          ["type", { into: { near: "File name" }, text: place.wine.path(file), replace: true }],
          ...choice,
          ["click", { text: "Save", role: "button", expect: { file: place.wine.path(file), contains: TEXT } }],
        ];
        for (const [tool, args] of steps) {
          const { text, questions } = await act(tool, args);
          expect(text).toMatch(/^(un)?verified/);
          expect(questions).toBe(1);
        }
        expect(readFileSync(file)).toEqual(Buffer.from(`\uFEFF${TEXT}`));
      },
    );

    test("the example flow replays twice in a row", async () => {
      const { wine } = place;
      wine.configure({ gui: { whitelist: ["notepad"], timeout: 30 } });
      for (const text of ["first 007", "second"]) {
        const replay = await wine.run(["flow", "run", "notepad", "--allow", "gui", "--set", `text=${text}`]);
        expect(replay.code, replay.stderr).toBe(0);
        expect(readFileSync(join(wine.project, "deskhand-note.txt"), "utf8")).toBe(text);
      }
    });

    // Recording is slow, and nothing in it but the targets depends on the scale.
    if (dpi === 96)
      test("what a person does is recorded, and replays with another text", async () => {
        const { wine, display } = place;
        wine.configure({ gui: { whitelist: ["notepad"], timeout: 30 } });
        const recording = wine.spawn(["flow", "record", "note", "--app", "notepad", "--params"]);
        const ended = once(recording, "exit");
        let said = "";
        recording.stdout.resume();
        recording.stderr.on("data", (text) => (said += text));
        await until(
          "the recording to begin",
          () => said.includes("Do the chore") || recording.exitCode !== null,
          100_000,
        );
        const person = (...words) => display.xdotool(...words, "sleep", 1);
        const type = async (text) => [await display.xdotool("type", "--delay", 80, text), await person("sleep", 0)];
        const notepad = await display.window("Notepad");
        await person("mousemove", "--window", notepad, 200, 200, "click", 1);
        await type("Dear Annx");
        await person("key", "BackSpace", "a");
        await person("key", "ctrl+s");
        await display.window("^Save As$");
        await person("sleep", 1);
        await type("first.txt");
        await person("key", "Return");
        await display.window("first");
        await person("sleep", 0);
        await person("key", "ctrl+shift+F12");
        expect((await ended)[0], said).toBe(0);
        expect(readFileSync(join(wine.project, "flows/note.yaml"), "utf8")).toContain("expect: {window: Save As}");

        await wine.run(["/f", "/im", "notepad.exe"], { program: "taskkill" });
        writeFileSync(join(wine.project, "notes.csv"), "Text,File name\nDear Bo 007,second.txt\n");
        const replay = await wine.run(["flow", "run", "note", "--allow", "gui", "--data", "notes.csv"]);
        expect(replay.code, replay.stderr).toBe(0);
        expect(readFileSync(join(wine.project, "second.txt"), "utf8")).toBe("Dear Bo 007");
      });

    test("a dragged box becomes a template with the display's scale", async () => {
      const { wine, display } = place;
      const geometry = await display.xdotool("search", "--name", "^WineMine$", "getwindowgeometry", "--shell");
      const [x, y] = ["X", "Y"].map((axis) => Number(new RegExp(`^${axis}=(\\d+)`, "m").exec(geometry)[1]));
      const capture = wine.run(["gui", "capture", `雷 ${dpi}`]);
      await until("the frozen screen", overlays, 60_000);
      await display.xdotool("mousemove", x + 10, y + 10, "sleep", 0.5, "mousedown", 1, "sleep", 0.2);
      await display.xdotool("mousemove", x + 100, y + 70, "sleep", 0.2, "mouseup", 1);
      expect(await capture).toMatchObject({ code: 0 });
      const template = await readTemplate(join(wine.project, `templates/雷 ${dpi}.png`));
      expect(template).toMatchObject({ scale: dpi / 96, pixels: { width: 90, height: 60 } });
    });
  });
});
