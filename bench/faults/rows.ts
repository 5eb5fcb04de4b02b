// A flow over three rows. Each row reads a file of its own, whose time of access is the witness that it was entered.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { openDisplay } from "../../test/support/display.ts";
import { resultsIn, toCsv } from "../rows/common.ts";
import type { Workload } from "./stage.ts";

const NAMES = ["one", "two", "three"];
const FLOW =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
  'version: 1\napp: desk\nsteps:\n  - wait: {file: f.yaml}\neach_row:\n  - wait: {file: "${name}", contains: here}\n';
const RUN = ["flow", "run", "f.yaml", "--data", "rows.csv", "--out", "out.csv"];

export const rows: Workload = {
  name: "rows",
  kills: 100,
  async prepare(stage) {
    const { box } = stage;
    const display = await openDisplay({ width: 160, height: 120, accessibility: false });
    stage.onClose(display.close);
    Object.assign(box.env, display.env);
    box.configure({ gui: { whitelist: ["desk"], confirm: false } });
    box.write("f.yaml", FLOW);
    box.write("rows.csv", toCsv(NAMES.map((name) => ({ name }))));
    for (const name of NAMES) box.write(name, "here");
    stage.keep();
    const run = async (...more) => {
      for (const name of NAMES) utimesSync(box.path(name), 0, 1);
      const ended = await stage.run(...RUN, ...more);
      return { ...ended, entered: NAMES.filter((name) => statSync(box.path(name)).atimeMs > 0) };
    };
    const statuses = () => {
      const results = resultsIn(box);
      assert.deepEqual(
        results.map(({ name }) => name),
        NAMES,
        "the results are not whole",
      );
      return Object.fromEntries(results.map(({ name, status }) => [name, status]));
    };
    return async () => {
      const first = await run();
      const judge = async () => {
        const before = existsSync(box.path("out.csv")) ? statuses() : {};
        if (first.code === 0) assert.deepEqual(Object.values(before), ["done", "done", "done"], "a false exit 0");
        const next = await run("--resume");
        const after = statuses();
        for (const name of NAMES) {
          const times = [first, next].filter(({ entered }) => entered.includes(name)).length;
          const allowed = { done: [1], unknown: [0, 1], failed: [0, 1] }[after[name]] ?? [];
          assert(allowed.includes(times), `row ${name} is ${after[name]}, entered ${times} times: ${next.said}`);
          assert(before[name] !== "done" || after[name] === "done", `row ${name} is no longer done`);
        }
        const open = Object.values(after).filter((status) => status !== "done");
        assert(open.length <= 1, `more than one row is in doubt: ${open}`);
        assert.equal(next.code, open.length === 0 ? 0 : 1, `--resume: ${next.said}`);
        assert(!readdirSync(box.project).some((name) => name.endsWith(".tmp")), "after --resume: a draft is left");
      };
      return { isComplete: first.code === 0, said: first.said, judge };
    };
  },
};
