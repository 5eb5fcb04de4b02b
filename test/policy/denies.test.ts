import { expect, test } from "vitest";
import { checkDenyRules, refuseIfNearlyDenied } from "../../src/agent/tools/deny-rules.ts";
import { configSchema } from "../../src/config/schema.ts";
import { analyseCommand } from "../../src/policy/commands.ts";
import { decide } from "../../src/policy/decide.ts";
import { builtInServer } from "../support/mcp.ts";
import { sandbox } from "../support/sandbox.ts";

const check = (rule) =>
  checkDenyRules(configSchema.parse({ permissions: { deny: [rule] }, mcpServers: { orders: "cat" } }));

function verdictOn(text, pattern?) {
  const permissions = { allow: ["execute"], deny: pattern ? [`shell__run(${pattern})`] : [] };
  const access = { server: "shell", tool: "run", group: "execute", subjects: [analyseCommand(text, "posix")] };
  return decide(access, { permissions, mode: "ask", project: "/no-such/project", home: "/no-such/home" }).verdict;
}

test.each([
  ["files_read(**/.env)", /Did you mean files__read\?/],
  ["files.read", /Did you mean files__read\?/],
  ["file__delete", /Did you mean files__delete\?/],
  ["files__remove", /no group, server or tool/],
  ["delete", /Did you mean files__delete\?/],
  ["wirte", /Did you mean write\?/],
  ["shel", /Did you mean shell\?/],
  ["Bash(rm *)", /Did you mean shell__run\?/],
  ["Edit", /Did you mean write\?/],
  ["git__push", /no group, server or tool/],
  ["git(push *)", /write shell__run\(git push \*\)/],
  ["files__*", /no group, server or tool/],
  ["orders__*", /no group, server or tool/],
  ["order__drop", /Did you mean orders__drop\?/],
  ["orders_drop", /Did you mean orders__drop\?/],
  ["mcp__orders__drop", /Did you mean orders__drop\?/],
  ["orders__query(DROP *)", /takes no pattern/],
  ["kanban(secret)", /takes no pattern/],
  ["elsewhere(x)", /no group, server or tool/],
])("the deny %s is an error", (rule, message) => expect(() => check(rule)).toThrow(message));

test.each(["Read(.env)", "gui(notepad)", "scheduler__task.create", "scheduler__task_create", "orders", "orders__x"])(
  "the deny %s is taken",
  (rule) => expect(check(rule)).toEqual([]),
);

test.each(["db", "github__push", "gitlab"])("the deny %s may be another project's, and is a warning", (rule) => {
  expect(check(rule)).toMatchObject([{ code: "policy.server_not_here" }]);
});

test("an added server's tool is refused where a deny nearly names it", () => {
  const call = (rule, tool) => () => refuseIfNearlyDenied([rule], "db", tool, ["drop_table", "drop_tables", "query"]);
  expect(call("db__drop_tabel", "drop_table")).toThrow("Did you mean db__drop_table?");
  expect(call("db__drop_tabel", "query")).not.toThrow();
  expect(call("db__drop_tables", "drop_table")).not.toThrow();
});

test("a misspelt deny stops a run, and a call from another host", async () => {
  const box = sandbox({ ".env": "hunter2", "agent.config.yaml": 'permissions: {deny: ["files_read(.env)"]}' });
  const run = await box.run(["run", "hello", "--base-url", "http://127.0.0.1:9/v1", "--model", "test"]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("would deny nothing") });
  const server = await builtInServer(box, "files");
  expect((await server.call("read", { path: ".env" })).text).toContain("would deny nothing");
});

test.each([
  ["git reset --hard *", "git -C . reset -q --hard"],
  ["git reset --hard *", "git --no-pager -c a=b --git-dir .git --work-tree=. reset HEAD~1 --har"],
  ["git reset --hard *", "git submodule foreach --recursive 'git reset --hard'"],
  ["git reset --hard", "sudo git -C app reset --hard"],
  ["git push --force *", "git push origin main -f"],
  ["git push --force*", "git -C . push origin --force-with-lease"],
  ["git push:*", "git push origin"],
  [' "git push *" ', "git push"],
  ["rm -rf *", "rm -f -R a"],
  ["npm publish *", "npm --prefix app publish"],
  ["kubectl delete *", "kubectl -n prod delete pod a"],
  ["cargo publish", "cargo +nightly publish"],
])("the deny %s holds for %s", (pattern, text) => expect(verdictOn(text, pattern)).toBe("deny"));

test.each([
  ["git reset --hard *", "git reset --soft HEAD~1"],
  ["git reset --hard *", "git commit -m 'reset --hard'"],
  ["git push *", "git stash push"],
  ["git push *", "git -C push --no-pager log push"],
  ["git push --force *", "git push --follow-tags"],
  ["rm -rf *", "rm -f a"],
  ["npm publish *", "npm run publish"],
  ["python", "python --version"],
])("the deny %s leaves %s alone", (pattern, text) => expect(verdictOn(text, pattern)).toBe("allow"));

test.each([
  ["git clean -fd", "ask"],
  ["git -C app clean -xf -- -n", "ask"],
  ["git -c clean.requireForce=false clean", "ask"],
  ["git submodule foreach git clean -fd", "ask"],
  ["git rm -rf src", "ask"],
  ["git worktree remove --force ../a", "ask"],
  ["rsync -a --delete a/ b/", "ask"],
  ["robocopy a b /MIR", "ask"],
  ["npx -y rimraf dist", "ask"],
  ["find . -name '*.c' -exec rm {} +", "ask"],
  ["git clean -nfd", "allow"],
  ["git rm -rf --cached src", "allow"],
  ["git commit -m clean", "allow"],
  ["find . -name rm", "allow"],
  ["yarn add rimraf", "allow"],
  ["rsync -a a/ b/", "allow"],
])("where execute is allowed, %s is: %s", (text, verdict) => expect(verdictOn(text)).toBe(verdict));
