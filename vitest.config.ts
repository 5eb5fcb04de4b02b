import { defineConfig } from "vitest/config";

/** Under CI a test that skips itself, for whatever reason, fails the run. */
const noSkips = {
  onTestCaseResult(test) {
    if (process.env.CI !== "true" || test.result().state !== "skipped") return;
    console.error(`CI skips nothing, but "${test.fullName}" was skipped.`);
    process.exitCode = 1;
  },
};

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    // One more than the cores of a CI machine, since many tests wait for a program or a window.
    maxWorkers: 3,
    env: { NO_COLOR: "" },
    reporters: ["default", noSkips],
  },
});
