// More jobs for scale.bench.ts, one for each kind of input that no other benchmark enlarges.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { writeWorkbook } from "../src/flows/rows/xlsx.ts";
import { openEditor } from "../test/acp/editor.ts";
import { call } from "../test/support/model.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const paragraph = (n) =>
  `<h2>Part ${n}</h2><p>Some <b>bold</b> words and <a href="/${n}">a link</a>. ${"Text. ".repeat(150)}</p>`;

/** As the other jobs that an agent does: each gives its calls, with text that the result must hold. */
export const AGENT_JOBS = {
  "calls, each with two hooks": {
    sizes: [20, 200],
    prepare(box, calls) {
      const hooks = [{ hooks: [{ command: "cat >/dev/null" }] }];
      box.configure({ hooks: { PreToolUse: hooks, PostToolUse: hooks } });
      box.write("notes", times(calls, (n) => `note ${n}\n`).join(""));
      return times(calls, (n) => ["files__read", { path: "notes", offset: n + 1, limit: 1 }, `note ${n}`]);
    },
  },
  "MB printed by an interactive command": {
    sizes: [10, 100],
    prepare: (_, megabytes) => [
      [
        "shell__run",
        {
          command: `yes ${"word-".repeat(15)} | head -c ${megabytes}000000 | cat -n; echo end`,
          interactive: true,
          timeout: 3000,
        },
        "end\n[Exit code 0",
      ],
    ],
  },
  "KB of a fetched page": {
    sizes: [400, 4000],
    async prepare(box, kilobytes) {
      const page = times(kilobytes, paragraph).join("");
      const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
      await new Promise((listening) => server.unref().listen(0, "127.0.0.1", listening));
      box.configure({ permissions: { allow: ["browser(127.0.0.1)"] } });
      return [
        ["load_tools", { server: "browser" }, "fetch"],
        ["browser__fetch", { url: `http://127.0.0.1:${server.address().port}/` }, "Part 0"],
      ];
    },
  },
};

/** Each prepares a project, and gives the work to measure, which must end with exit code 0. `turn` has an agent make a call. */
export const COMMAND_JOBS = {
  "steps of flows that branch and call, checked": {
    sizes: [200, 2000],
    prepare(box, steps) {
      box.write("called.yaml", "version: 1\napp: desk\nsteps:\n  - key: Tab\n");
      const four = (n) => `  - if: {window: W${n}}\n    then:\n      - call: called.yaml\n  - click: B${n}\n`;
      box.write("f.yaml", `version: 1\napp: desk\nsteps:\n${times(steps / 4, four).join("")}`);
      box.configure({ gui: { whitelist: ["desk"] } });
      return (start) => start(["flow", "check", "f.yaml"]).done;
    },
  },
  "rows of a workbook, checked": {
    sizes: [2000, 20_000],
    async prepare(box, rows) {
      box.write("f.yaml", 'version: 1\napp: desk\nsteps:\n  - type: "${name} ${code}"\n');
      box.write("rows.xlsx", await writeWorkbook([["Name", "Code"], ...times(rows, (n) => [`Name ${n}`, `${n}`])]));
      box.configure({ gui: { whitelist: ["desk"] } });
      return (start) => start(["flow", "check", "f.yaml", "--data", "rows.xlsx"]).done;
    },
  },
  "files that a command changed, undone": {
    sizes: [200, 2000],
    async prepare(box, files, turn) {
      for (let n = 0; n < files; n++) box.write(`f${n}`, `${n}\n`);
      await turn(call("shell__run", { command: 'for f in f*; do echo more >>"$f"; done' }));
      return (start) => start(["undo"]).done;
    },
  },
  "messages from an editor, each with an attachment": {
    sizes: [20, 200],
    prepare(box, messages) {
      box.write("notes", "A line of text, 25 bytes\n".repeat(40));
      const link = { type: "resource_link", name: "notes", uri: `file://${box.path("notes")}` };
      return async (start, flags) => {
        const editor = await openEditor({ ...box, start }, flags);
        const session = await editor.newSession();
        for (let n = 0; n < messages; n++) assert.equal(await session.prompt(`Look ${n}`, link), "end_turn");
        return editor.quit();
      };
    },
  },
};
