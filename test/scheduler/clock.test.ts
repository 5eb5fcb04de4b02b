// The real store, watcher and worker, on a clock that the test moves.
import { expect, onTestFinished, test, vi } from "vitest";
import { cancelJob } from "../../src/scheduler/queue.ts";
import { JobStore } from "../../src/scheduler/store.ts";
import { Watcher } from "../../src/scheduler/watcher.ts";
import { parseWhen } from "../../src/scheduler/when.ts";
import { DAY, isoIn, MINUTE } from "../../src/scheduler/zone.ts";
import { sandbox } from "../support/sandbox.ts";

const HOUR = 60 * MINUTE;
const DONE = { status: "completed", result: "ok" };
const untilAborted = (signal) =>
  new Promise((resolve) => signal.addEventListener("abort", () => resolve({ status: "failed", result: "aborted" })));

function scheduler(
  start,
  { zone = "America/New_York", execute = async (_signal) => DONE, ready = undefined, limit = 2 } = {},
) {
  const { home } = sandbox();
  vi.useFakeTimers({ now: Date.parse(start) });
  const store = new JobStore(home);
  const starts = [];
  const errors = [];
  const lane = {
    limit,
    ready,
    execute(_job, _run, signal) {
      starts.push(isoIn(Date.now(), zone).replace(/^\d+-|:\d\d(?=[+-])/g, ""));
      return execute(signal);
    },
  };
  const open = () => new Watcher({ home, lanes: { lane }, onChange() {}, onError: (error) => errors.push(error) });
  let watcher = open();
  onTestFinished(async () => {
    await watcher.stop();
    store.close();
    vi.useRealTimers();
    expect(errors).toEqual([]);
  });
  const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
  /** The clock moves and timers do not, as in sleep or when it is set. */
  async function jump(ms) {
    vi.setSystemTime(Date.now() + ms - 2000);
    await pass(2020);
    vi.setSystemTime(Date.now() - 20);
  }
  return {
    ...{ store, starts, pass, jump, open },
    add: (when, more = {}) =>
      store.add({
        description: when,
        ...parseWhen(when, zone, Date.now()),
        zone,
        lane: "lane",
        timeout: 600,
        max_late: 12 * 3600,
        repeatable: false,
        spec: {},
        ...more,
      }).id,
    history: (id) =>
      store
        .history(id, 100)
        .map(({ status }) => status)
        .reverse(),
    async live(ms) {
      for (let left = ms; left > 0; left -= 10 * MINUTE) await jump(10 * MINUTE);
    },
    async restart() {
      await watcher.stop();
      watcher = open();
      await pass(1000);
    },
  };
}

test.each([
  ["spring", "2026-03-07T00:00-05:00", "30 2 * * *", ["03-07T02:30-05:00", "03-08T03:30-04:00", "03-09T02:30-04:00"]],
  ["autumn", "2026-10-31T00:00-04:00", "30 1 * * *", ["10-31T01:30-04:00", "11-01T01:30-04:00", "11-02T01:30-05:00"]],
])("a daily job runs once on the night that the clocks change in %s", async (_, start, cron, expected) => {
  const { add, live, starts } = scheduler(start);
  add(cron);
  await live(2.5 * DAY);
  expect(starts).toEqual(expected);
});

test.each([
  ["2024-04-07T01:40+11:00", ["02:00+11:00", "02:30+11:00", "02:00+10:00", "02:30+10:00", "03:00+10:00"]],
  ["2024-10-06T00:40+10:00", ["01:00+10:00", "01:30+10:00", "03:00+11:00", "03:30+11:00", "04:00+11:00"]],
])("a half-hourly job keeps its pace from %s", async (start, expected) => {
  const { add, live, starts } = scheduler(start, { zone: "Australia/Melbourne" });
  add("*/30 * * * *");
  await live(2.5 * HOUR);
  expect(starts.map((time) => time.slice(6))).toEqual(expected);
});

test("after a night asleep one occurrence is caught up, and the rest and what is too late are recorded as missed", async () => {
  const { add, jump, starts, history, store } = scheduler("2026-06-01T22:10-04:00");
  const hourly = add("0 * * * *");
  const once = add("02:00");
  const strict = add("02:00", { max_late: 600 });
  await jump(9 * HOUR);
  expect(starts).toEqual(["06-02T07:09-04:00", "06-02T07:09-04:00"]);
  expect([hourly, once, strict].map(history)).toEqual([["missed", "completed"], ["completed"], ["missed"]]);
  expect(store.history(hourly, 2)[1].result).toMatch(/from 2026-06-01T23:00:00-04:00 until before 2026-06-02T07:00/);
  expect([hourly, once, strict].map((id) => store.job(id).status)).toEqual(["pending", "completed", "failed"]);
  expect(store.job(hourly).next_at).toBe(Date.parse("2026-06-02T08:00-04:00"));
});

test("a job 60 days away, past what a timer can hold, starts on time and not before", async () => {
  const { add, jump, pass, starts } = scheduler("2026-06-01T09:00-04:00");
  add("in 60 days");
  for (let day = 0; day < 59; day++) await jump(DAY);
  await jump(DAY - 5000);
  await pass(4990);
  expect(starts).toEqual([]);
  await pass(10);
  expect(starts).toEqual(["07-31T09:00-04:00"]);
});

test("a clock set back repeats nothing, and one that ran a year ahead does not stall the job", async () => {
  const { add, jump, live, starts } = scheduler("2026-06-01T08:50-04:00");
  add("0 * * * *");
  await live(80 * MINUTE);
  await jump(-2 * HOUR);
  await live(3 * HOUR);
  expect(starts.splice(0)).toEqual(["06-01T09:00-04:00", "06-01T10:00-04:00", "06-01T11:00-04:00"]);
  await jump(365 * DAY);
  await jump(-365 * DAY);
  await live(HOUR);
  expect(starts.slice(1)).toEqual(["06-01T12:00-04:00"]);
});

test("an overlap is skipped and recorded, and the time limit ends a run", async () => {
  const { add, pass, history, store } = scheduler("2026-06-01T09:00:30Z", { execute: untilAborted });
  const id = add("* * * * *", { timeout: 90 });
  await pass(2.6 * MINUTE);
  expect(history(id)).toEqual(["failed", "skipped", "running"]);
  expect(store.history(id, 3)[2].result).toBe("Stopped at its time limit of 90 s.");
});

test("a job is cancelled from pending, queued and running, but not once it has ended", async () => {
  const { add, pass, store, history, starts } = scheduler("2026-06-01T09:00Z", { execute: untilAborted, limit: 1 });
  const ended = add("now", { timeout: 1 });
  await pass(3000);
  const ids = [add("now"), add("1s"), add("1h")];
  await pass(2000);
  expect(ids.map((id) => cancelJob(store, id).status)).toEqual(["running", "queued", "pending"]);
  await pass(2000);
  expect(ids.map(history)).toEqual([["cancelled"], ["cancelled"], []]);
  expect(store.count(["cancelled"])).toBe(3);
  expect(starts).toHaveLength(2);
  expect(() => cancelJob(store, ended)).toThrow(/already failed/);
});

test("a job that is not ready stays queued across a restart, and is missed with what it waited for", async () => {
  function ready(_job, signal, waiting) {
    waiting("The screen is locked.");
    return untilAborted(signal);
  }
  const { add, pass, jump, restart, store, starts } = scheduler("2026-06-01T09:00Z", { ready });
  const id = add("now");
  await pass(1000);
  await restart();
  expect(store.job(id).status).toBe("queued");
  await jump(13 * HOUR);
  expect(store.history(id, 9)).toMatchObject([{ status: "missed", result: expect.stringMatching(/screen is locked/) }]);
  expect(starts).toEqual([]);
});

test("a run that is cut off starts again only if it is safe to, and not for ever", async () => {
  const { add, pass, restart, history } = scheduler("2026-06-01T09:00Z", { execute: untilAborted });
  const ids = [add("now"), add("now", { repeatable: true })];
  await pass(1000);
  for (let round = 0; round < 4; round++) await restart();
  expect(ids.map(history)).toEqual([["failed"], ["failed", "failed", "failed"]]);
});

test("a second watcher leaves the first one's run alone", async () => {
  const { add, pass, open, history } = scheduler("2026-06-01T09:00Z", { execute: untilAborted });
  const id = add("now");
  await pass(1000);
  const second = open();
  await pass(3000);
  await second.stop();
  expect(history(id)).toEqual(["running"]);
});
