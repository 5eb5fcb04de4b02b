import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../build/project.ts";
import { isConfigured, writeCmakeProject } from "../support/cmake.ts";
import { openDisplay, type TestDisplay, TREE_PACKAGES } from "../support/display.ts";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { processesOf } from "../support/processes.ts";
import { sandbox } from "../support/sandbox.ts";
import { HOST_NODE, install } from "./installed.ts";
import { ALLOW, EDITED, job, NOTES } from "./job.ts";

const node = { command: HOST_NODE, args: [] };

describeWith(["git", ...TREE_PACKAGES, "cmake-qt-gui", "make"], "installed with npm outside the checkout", () => {
  let display: TestDisplay;
  beforeAll(async () => {
    display = await openDisplay();
  });
  afterAll(() => display?.close());

  describe.each(["tarball", "git URL"])("from a %s", (from) => {
    let host: Awaited<ReturnType<typeof install>>;
    beforeAll(async () => {
      host = await install(from);
    });
    afterAll(() => host?.remove());

    test("it takes under half of what 0.1.0 took, and npm warns of no engine or dependency", () => {
      // npm 11 names the script that builds any package from git.
      const ownBuild = /^npm warn install-scripts( 1 package has .*| +deskhand@\S+ \(prepare: .*| Run .*)?\n/gm;
      expect(from === "tarball" ? host.warnings : host.warnings.replace(ownBuild, "")).toBe("");
      expect(host.megabytes).toBeLessThanOrEqual(251);
    });

    test("the command does the job", async () => {
      const box = sandbox({ "说明 notes.txt": NOTES });
      const model = await scriptedModel(job("echo ran"));
      const command = { command: HOST_NODE, args: [host.path("node_modules/.bin/deskhand")] };
      const { code, stdout, stderr } = await box.run(["run", ...model.flags, ...ALLOW, "Do it."], { command });
      expect([code, stdout.trim()], stderr).toEqual([0, "完成"]);
      expect(model.results().slice(2)).toEqual([expect.stringContaining("新的 text"), expect.stringContaining("ran")]);
      expect(box.read("说明 notes.txt")).toBe(EDITED);
      expect((await box.run(["run", "--no-such-flag"], { command })).code).toBe(2);
    });

    test("a strict TypeScript program compiles, drives a real window and leaves no process", async () => {
      cpSync(join(import.meta.dirname, "fixtures/drive.mts"), host.path("drive.mts"));
      const tsc = [
        join(ROOT, "node_modules/typescript/bin/tsc"),
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
      ];
      expect(await host.run([...tsc, "drive.mts"], { command: node })).toMatchObject({ code: 0, stdout: "" });
      const ran = await host.run(["drive.mjs"], { command: node, env: display.env });
      expect(ran).toMatchObject({ code: 0, stdout: "verified ocr\ngui\n", stderr: "" });
      expect(processesOf(host)).toEqual([]);
    });

    if (from !== "tarball") return;

    test("importing it does nothing, the rest is private, and the files of 0.1.0 are still there", async () => {
      const released = [
        "package.json",
        "agent.config.yaml",
        "bin/deskhand.cjs",
        "bin/source.mjs",
        "docs/mcp.md",
        "templates/flow.schema.json",
      ];
      host.write(
        "look.mjs",
        `import { createRequire } from "node:module";
        const state = () => [process.eventNames(), Object.keys(globalThis), Object.keys(process.env)].flat().map(String).join();
        const before = state();
        console.log(Object.keys(await import("deskhand")).join(), state() === before);
        for (const name of ${JSON.stringify(released)}) createRequire(import.meta.url).resolve("deskhand/" + name);
        await import("deskhand/lib/loader.cjs").catch(({ code }) => console.log(code));`,
      );
      const box = sandbox();
      const stdout = "DeskhandError,createAgent,defineTool,openDesktop,runFlow true\nERR_PACKAGE_PATH_NOT_EXPORTED\n";
      expect(await box.run([host.path("look.mjs")], { command: node })).toMatchObject({ stdout, stderr: "" });
      expect(readdirSync(box.home)).toEqual([]);
    });

    const example = (name) => host.path(`node_modules/deskhand/examples/${name}`);

    test("the example agent uses its own tool", async () => {
      const box = sandbox();
      const writePrice = ({ last }) => call("files__write", { path: "price.txt", content: last });
      box.configure({
        model: (await scriptedModel([call("app__price", { item: "tea" }), writePrice, "Written."])).config,
      });
      expect(await box.run([example("agent.mjs"), "Go."], { command: node })).toMatchObject({
        code: 0,
        stdout: "Written.\n",
      });
      expect(box.read("price.txt")).toBe("3.5");
    });

    test("the example desktop test passes, and leaves a trace only when it fails", async () => {
      const options = { command: node, env: display.env };
      const source = host.read(example("desktop.test.mjs"));
      host.write("good.test.mjs", source);
      host.write("bad.test.mjs", source.replace('value, "/projects/hello"', 'value, "/elsewhere"'));
      const good = await host.run(["--test", "good.test.mjs"], options);
      expect([good.code, readdirSync(host.project).includes("traces")], good.stdout).toEqual([0, false]);
      expect((await host.run(["--test", "bad.test.mjs"], options)).code).toBe(1);
      expect(host.read("traces/CMake keeps the folder that is typed.html")).toMatch(/projects\/hello.*data:image/s);
    });

    test("the example flow configures a project", async () => {
      const box = sandbox();
      const project = writeCmakeProject(box.project);
      const ran = await box.run([example("flow.mjs"), project.source, project.build], {
        command: node,
        env: display.env,
      });
      expect([ran.code, isConfigured(project)], ran.stderr).toEqual([0, true]);
      expect(processesOf(box)).toEqual([]);
    });
  });
});
