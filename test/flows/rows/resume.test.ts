// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { RowProgress } from "../../../src/cli/flow/row-progress.ts";
import { loadSetup } from "../../../src/config/load.ts";
import { loadFlow } from "../../../src/flows/load.ts";
import { runDataFile } from "../../../src/flows/rows/run-file.ts";
import { readGrids } from "../../../src/flows/rows/table.ts";
import { sandbox } from "../../support/sandbox.ts";
import { FAILED } from "../support.ts";

/** These tests are about the files, so the hands only note what is typed. bench/rows.bench.ts kills real runs. */
const desk = vi.hoisted(() => ({ type: (_) => ({}) }));
vi.mock("../../../src/gui/hands.ts", () => ({
  openHands: async () => ({
    admit() {},
    close() {},
    perform: async ({ name, args }) => ({
      ...{ status: "verified", message: "", value: "=2+2", ms: 0, waitedMs: 0, waits: [] },
      ...(name === "type" && (await desk.type(args.text))),
    }),
  }),
}));

const FLOW =
  "version: 1\napp: a\nsteps:\n  - focus: Desk\neach_row:\n  - type: ${name}\n  - read: {near: No, as: order}\n";

function chore(names) {
  const box = sandbox({ "f.yaml": FLOW });
  box.configure({ gui: { whitelist: ["a"], confirm: false } });
  const typed = [];
  const self = {
    ...box,
    typed,
    setData: (list) => box.write("data.csv", `Name,Code\n${list.map((name) => `${name},007\n`).join("")}`),
    results: () => parse(box.read("out.csv"), { bom: true, columns: true }),
    statuses: () => self.results().map(({ status }) => status),
    edit: (from, to) => box.write("out.csv", box.read("out.csv").replace(from, to)),
    async enter(request = {}, answers = {}, listener = {}) {
      desk.type = (text) => {
        typed.push(text);
        return typeof answers[text] === "function" ? answers[text]() : answers[text];
      };
      const flow = loadFlow(box.path("f.yaml"), { project: box.project, forRows: true });
      const options = { setup: await loadSetup(box), signal: new AbortController().signal, ...listener };
      return runDataFile(flow, { data: "data.csv", out: "out.csv", ...request }, options);
    },
  };
  self.setData(names);
  return self;
}

const STOP = { status: "stopped" };
const resume = { resume: true };

test("the results are current at every row, in which the row itself is unknown", async () => {
  const box = chore(["a", "b", "c"]);
  let during;
  const look = () => {
    during = box.statuses();
  };
  expect(await box.enter({}, { b: look, c: FAILED })).toMatchObject({ status: "failed", rows: { done: 2, failed: 1 } });
  expect(during).toEqual(["done", "unknown", "not run"]);
  expect(box.results()[0]).toEqual({ Name: "a", Code: "007", status: "done", message: "", order: "'=2+2" });
  expect(box.results()[2].message).toMatch(/^f\.yaml:6: type "c": It is not there\. \[row 4, flow-\w+\]$/);
});

test("text stays text in a spreadsheet", async () => {
  const box = chore(["=1+1", "-7.5", "+86 138", "@x", "<&>"]);
  await box.enter();
  expect(box.results().map(({ Name }) => Name)).toEqual(["'=1+1", "-7.5", "'+86 138", "'@x", "<&>"]);
  const { out } = await box.enter({ out: undefined });
  expect(out).toBe(box.path("data.results.xlsx"));
  expect((await readGrids(out, {}))[0].lines[1].cells).toEqual(["=1+1", "007", "done", "", "=2+2"]);
  const sheet = strFromU8(unzipSync(readFileSync(out))["xl/worksheets/sheet1.xml"]);
  expect(sheet).not.toMatch(/<f>|<v>/);
});

test("--resume enters only what was never begun, though the data was sorted and added to", async () => {
  const box = chore(["a", "a", "bad", "cut", "d"]);
  expect((await box.enter({}, { bad: FAILED, cut: STOP })).status).toBe("stopped");
  box.setData(["new", "d", "cut", "bad", "a", "a", "a"]);
  box.typed.length = 0;
  expect(await box.enter(resume)).toMatchObject({ status: "failed", problems: [{ row: 4 }, { row: 5 }] });
  expect(box.typed).toEqual(["new", "d", "a"]);
  expect(box.statuses()).toEqual(["done", "done", "unknown", "failed", "done", "done", "done"]);
});

test("a person decides an unknown row in the results, and corrects a failed one in the data", async () => {
  const box = chore(["in", "out", "bad"]);
  await box.enter({}, { in: STOP });
  await box.enter(resume, { out: STOP });
  await box.enter(resume, { bad: FAILED });
  // A spreadsheet drops the zeros when it saves.
  box.edit("in,007,unknown", "in,7,Done");
  box.edit("out,007,unknown", "out,7,not run");
  box.setData(["in", "out", "good"]);
  box.typed.length = 0;
  expect((await box.enter(resume)).status).toBe("done");
  expect(box.typed).toEqual(["out", "good"]);
});

test("results that are saved again in an older state get no row entered twice", async () => {
  const box = chore(["a", "b", "c"]);
  await box.enter({}, { a: STOP });
  box.edit("unknown", "not run");
  const older = box.read("out.csv");
  await box.enter(resume, { a: STOP });
  await box.enter(resume, { c: STOP });
  box.write("out.csv", older);
  box.typed.length = 0;
  await box.enter(resume);
  expect([box.typed, box.statuses()]).toEqual([[], ["unknown", "done", "unknown"]]);
});

test("rows that were entered are not entered again unless that is asked for", async () => {
  const box = chore(["a", "b"]);
  await box.enter();
  await expect(box.enter()).rejects.toThrow("Add --resume to go on with the rest, or --again");
  box.setData(["A", "b"]);
  await expect(box.enter(resume)).rejects.toThrow('row 2 is "done", but');
  rmSync(box.path("out.csv.journal"));
  await expect(box.enter(resume)).rejects.toThrow("out.csv.journal is missing");
  expect(box.typed).toEqual(["a", "b"]);
  await box.enter({ again: true });
  box.setData(["c"]);
  await box.enter();
  expect(box.typed).toEqual(["a", "b", "A", "b", "c"]);
  expect(box.read("out.earlier.csv")).toContain("A,007,done");
});

test("no other file is written over, and two runs do not share their results", async () => {
  const box = chore(["a"]);
  await expect(box.enter({ out: "data.csv" })).rejects.toThrow("is the data itself");
  box.write("out.csv", "my,notes\n");
  await expect(box.enter()).rejects.toThrow("has no columns status and message");
  rmSync(box.path("out.csv"));
  let second;
  const startAnother = async () => {
    second = await box.enter(resume).catch(({ code }) => code);
  };
  await box.enter({}, { a: startAnother });
  expect([second, box.typed]).toEqual(["flows.results_in_use", ["a"]]);
});

test("while the results cannot be written the rows go on, and --resume writes them afterwards", async () => {
  const box = chore(["a", "b", "c"]);
  const block = () => {
    rmSync(box.path("out.csv"));
    mkdirSync(box.path("out.csv"));
  };
  const onWarning = vi.fn();
  expect(await box.enter({}, { a: block }, { onWarning })).toMatchObject({ status: "failed", rows: { done: 3 } });
  expect(onWarning).toHaveBeenCalledTimes(1);
  rmSync(box.path("out.csv"), { recursive: true });
  expect((await box.enter(resume)).status).toBe("done");
  expect([box.typed, box.statuses()]).toEqual([[..."abc"], ["done", "done", "done"]]);
});

test("a journal of version 1 opens", async () => {
  const box = chore(["a", "cut", "c"]);
  copyFileSync(join(import.meta.dirname, "../fixtures/rows-v1.journal"), box.path("out.csv.journal"));
  await box.enter(resume);
  expect([box.typed, box.statuses()]).toEqual([["c"], ["done", "unknown", "done"]]);
});

test("the bar gives the time left by the pace of the rows", () => {
  let text = "";
  let now = 0;
  const bar = new RowProgress({ isTTY: true, columns: 80, write: (more) => (text += more) }, () => now);
  bar.begin(200);
  for (const status of ["done", "failed"]) {
    now += 3000;
    bar.rowEnded({ number: 7 }, { status, message: "No\x1b[2J way." });
  }
  expect(text).toContain("row 7: failed: No␛[2J way.\n");
  expect(text.split("\r").at(-1)).toMatch(/\] 2 of 200 rows, 1 failed, 10 min left/);
});

test("--resume removes the draft of results that a kill left", async () => {
  const box = chore(["a"]);
  box.write(".deskhand-0123456789ab.tmp", "Name,Co");
  await box.enter(resume);
  expect(() => box.read(".deskhand-0123456789ab.tmp")).toThrow("ENOENT");
});
