import { chmodSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { serverEntry } from "../../src/config/servers.ts";
import { connectServer } from "../../src/mcp/configured.ts";
import { sandbox } from "../support/sandbox.ts";

/** Starts a server that notes its variable DATA and its arguments, and exits. */
async function received(program, args) {
  const box = sandbox({ [`../${program}`]: '#!/bin/sh\nprintf "%s\\n" "$DATA" "$@" > received\n' });
  chmodSync(box.path(`../${program}`), 0o755);
  vi.stubEnv("HOME", box.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const entry = serverEntry.parse({ command: `~/${program}`, args, env: { DATA: "~/data" } });
  await expect(connectServer(entry, { root: box.project })).rejects.toMatchObject({ code: "mcp.exited" });
  return box.read("received").replaceAll(box.root, "HOME").trimEnd().split("\n");
}

test("~ is the home folder where a path begins with it, and nowhere else", async () => {
  const others = ["~1.2", "pkg@~1.2", "a/~/b", "~other/x"];
  expect(await received("server", ["~", "~/my notes/", "--db=~/a.db", ...others])).toEqual([
    ...["HOME/data", "HOME", "HOME/my notes/", "--db=HOME/a.db"],
    ...others,
  ]);
});

test("a ~ that ssh carries to another machine stays as it is", async () => {
  expect(await received("ssh", ["host", "~/server.sh"])).toEqual(["~/data", "host", "~/server.sh"]);
});
