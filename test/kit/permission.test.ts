import { expect, test } from "vitest";
import * as z from "zod";
import { runTool } from "../../mcp-servers/kit/call.ts";
import { scopeOf } from "../support/mcp.ts";
import { sandbox } from "../support/sandbox.ts";

const describe = () => ({ title: "Do it", preview: "", format: "text" });

function call(run, allow = ["execute"]) {
  const box = sandbox();
  const tool = {
    name: "tool",
    description: "",
    group: "execute",
    kind: "other",
    authorizes: true,
    input: z.object({}),
    run,
  };
  const channel = { signal: new AbortController().signal, canAsk: false };
  return runTool(tool, {}, scopeOf(box, { permissions: { allow } }), channel, { server: "test", home: box.home });
}

const withheld = { isError: true, details: { error: { code: "tool.did_not_ask" } } };

test("a handler that asks gives its result", async () => {
  expect(await call((_, { authorize }) => authorize({ describe }).then(() => "done"))).toEqual({ text: "done" });
});

test("a handler that forgets to ask fails, even where a rule would allow it", async () => {
  expect(await call(() => "done")).toMatchObject(withheld);
});

test("leave to read, or a refusal that was swallowed, is no leave", async () => {
  const onlyReads = (_, { authorize }) => authorize({ group: "read", describe }).then(() => "done");
  const swallows = (_, { authorize }) => authorize({ describe }).catch(() => "done");
  for (const run of [onlyReads, swallows]) expect(await call(run, [])).toMatchObject(withheld);
});

test("a command is not started for a handler that forgot to ask", async () => {
  const { Command } = await import("../../mcp-servers/shell/command.ts");
  const shell = { path: "/bin/sh", dialect: "posix" };
  const run = (_, context) =>
    Command.start({ shell, text: "true", cwd: "/" }, context).then(() => ({ text: "started", isError: true }));
  expect(await call(run)).toMatchObject(withheld);
});
