// acpx is a client of the Agent Client Protocol that we did not write.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../build/project.ts";
import { call, scriptedModel } from "../support/model.ts";
import { builtExecutable } from "../support/package.ts";
import { processesOf } from "../support/processes.ts";
import { eventsOf, sandbox } from "../support/sandbox.ts";

const edit = (old_string, new_string) => call("files__edit", { path: "a.txt", old_string, new_string });

test("acpx approves an edit, refuses one, cancels, and loads the session again", { timeout: 300_000 }, async () => {
  const box = sandbox({ "a.txt": "one\n" });
  const never = new Promise(() => {});
  const model = await scriptedModel([edit("one", "two"), "Edited.", edit("two", "three"), "Refused.", never, "Back."]);
  box.configure({ model: model.config });
  const agent = `${await builtExecutable("linux")} acp`;
  const command = { command: process.execPath, args: [join(ROOT, "node_modules/acpx/dist/cli.js"), "--agent", agent] };
  const acpx = (...args) => box.run(["--format", "json", "--ttl", "0", ...args], { command });
  const stopReason = ({ stdout }) => eventsOf(stdout).findLast(({ result }) => result?.stopReason).result.stopReason;
  const agents = () => processesOf(box).filter((found) => found.command === agent);
  onTestFinished(() => {
    for (const { pid } of processesOf(box)) process.kill(pid, "SIGKILL");
  });

  expect((await acpx("sessions", "new")).code).toBe(0);
  const approved = await acpx("--approve-all", "Make it two.");
  expect([stopReason(approved), box.read("a.txt")]).toEqual(["end_turn", "two\n"]);
  expect(approved.stdout).toMatch(/session\/request_permission.*"oldText":"one\\n","newText":"two\\n"/);

  await acpx("--deny-all", "Make it three.");
  expect([model.results().at(-1), box.read("a.txt")]).toEqual([expect.stringContaining("refused"), "two\n"]);

  const hanging = acpx("Think for ever.");
  await expect.poll(() => model.requests.length).toBe(5);
  await acpx("cancel");
  expect(stopReason(await hanging)).toBe("cancelled");

  for (const { pid } of agents()) process.kill(pid);
  await expect.poll(agents).toEqual([]);
  const again = await acpx("Where were we?");
  expect(again.stdout).toMatch(/"method":"session\/(load|resume)"/);
  expect(again.stdout).not.toContain('"method":"session/new"');
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/Make it two.*Make it three.*Where were we/);
});
