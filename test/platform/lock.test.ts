import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { tryLock, withLock } from "../../src/platform/lock.ts";
import { sandbox } from "../support/sandbox.ts";

test("a lock has one holder, and is free once that process is killed", async () => {
  const path = sandbox().path("new/a.lock");
  const module = new URL("../../src/platform/lock.ts", import.meta.url).href;
  const script = `import { tryLock } from "${module}"; console.log(!!tryLock(process.argv[1])); process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script, path], { env: {} });
  onTestFinished(() => void holder.kill());
  expect(String(await once(holder.stdout, "data"))).toBe("true\n");
  expect(tryLock(path)).toBeUndefined();
  expect(() => withLock(path, () => "ran", 20)).toThrow(expect.objectContaining({ code: "platform.locked" }));
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(withLock(path, () => "ran")).toBe("ran");
});

test("work holds the lock, and lets go of it when it throws", () => {
  const path = sandbox().path("a.lock");
  expect(withLock(path, () => tryLock(path))).toBeUndefined();
  expect(() => withLock(path, () => JSON.parse("{"))).toThrow(SyntaxError);
  expect(withLock(path, () => "ran", 0)).toBe("ran");
});

test("a lock file that holds something else is named", () => {
  const path = sandbox({ "a.lock": "x".repeat(200) }).path("a.lock");
  expect(() => tryLock(path)).toThrow(`${path} is damaged`);
});
