// A short part of `npm run bench -- chaos`.
import { expect, test } from "vitest";
import { describeWith } from "../../support/needs.ts";
import { runChaos } from "./chaos.ts";
import { DESK_PACKAGES } from "./desk.ts";

describeWith(DESK_PACKAGES, "a program that misbehaves by seed", () => {
  test.each([
    { kit: "qt", tree: true, scale: 1.5, seed: 1 },
    { kit: "gtk", tree: false, scale: 1, seed: 2 },
    { kit: "tk", tree: false, scale: 1, seed: 3 },
  ])("gets no wrong click and no false outcome in $kit", async (setup) => {
    const reports = [];
    await runChaos({ ...setup, count: 16, timeout: 4 }, (report) => reports.push(report));
    expect(reports.filter(({ verdict }) => /false|wrong/.test(verdict))).toEqual([]);
    expect(reports.filter(({ verdict }) => verdict === "verified").length).toBeGreaterThan(8);
    expect(reports.some(({ record }) => record.some(([what]) => what === "trick"))).toBe(true);
  });
});
