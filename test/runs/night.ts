import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openBoard } from "../../src/kanban/board.ts";
import { createTasks } from "../../src/kanban/create.ts";
import { listTasks } from "../../src/kanban/list.ts";
import { PERSON } from "../../src/kanban/task.ts";
import { initRepository } from "../git/repository.ts";
import { call, scriptedModel } from "../support/model.ts";
import { jobsSandbox } from "./support.ts";

export const write = (path, content = "x\n") => call("files__write", { path, content });
export const never = () => new Promise(() => {});

/** `script` has the replies of each task's conversation, by its title. The last is repeated. */
export async function project(files, tasks, script, { git: inGit = true, probe = () => "OK", ...config } = {}) {
  const seen = [];
  const model = await scriptedModel((turn) => {
    const { messages } = turn.request;
    if (messages[1].content === "Say OK.") return probe();
    const title = /P\d (\S+)/.exec(messages[1].content)[1];
    const step = messages.filter(({ role }) => role === "assistant").length;
    const reply = script(title).at(Math.min(step, script(title).length - 1));
    seen.push({ title, step, last: turn.last });
    return typeof reply === "function" ? reply(turn) : reply;
  });
  const box = jobsSandbox(
    files,
    { model: { ...model.config, retries: 0 }, ...config },
    { npm_config_offline: "true", npm_config_update_notifier: "false", npm_config_audit: "false" },
  );
  const git = inGit && initRepository(box, true);
  const board = openBoard({ path: join(box.home, "board.db") });
  onTestFinished(() => board.close());
  const asked = tasks.map((task) => (typeof task === "string" ? { title: task } : task));
  createTasks(board, PERSON, box.project, asked, true);
  const all = () => Object.fromEntries(listTasks(board, { limit: 99 }).map((task) => [task.title, task]));
  return { box, git, board, seen, all, statuses: () => asked.map(({ title }) => all()[title].status) };
}
