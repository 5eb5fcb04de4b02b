import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { openBoard } from "../../src/kanban/board.ts";
import { createTasks } from "../../src/kanban/create.ts";
import { countTasks, listTasks } from "../../src/kanban/list.ts";
import { deleteTask } from "../../src/kanban/remove.ts";
import { updateTask } from "../../src/kanban/update.ts";
import { openSandbox } from "../support/sandbox.ts";
import { killAll, startDaemon } from "./daemon.ts";

let box: ReturnType<typeof openSandbox>;
let board: ReturnType<typeof openBoard>;
let url: URL;
beforeEach(async () => {
  box = openSandbox();
  board = openBoard({ path: join(box.home, "board.db") });
  box.configure({ board: { port: 0, notify: false } });
  url = new URL((await startDaemon(box)).url);
});
afterEach(() => {
  board.close();
  killAll(box);
  box.remove();
});

async function statusOf(path, headers = {}, body?) {
  const options = { host: url.hostname, port: url.port, path, method: body ? "POST" : "GET", headers, agent: false };
  const [response] = await once(
    request(options)
      .on("error", () => {})
      .end(body),
    "response",
  );
  response.resume();
  return response.statusCode;
}

test("pages, the API and the WebSocket all check the token, Host and Origin", async () => {
  const upgrade = {
    connection: "Upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
  };
  const stranger = `site.example:${url.port}`;
  for (const [path, headers] of [
    ["/", {}],
    ["/api/board", {}],
    ["/", upgrade],
  ]) {
    expect(await statusOf(path, headers)).toBe(401);
    expect(await statusOf(`${path}?token=wrong`, headers)).toBe(401);
    for (const wrong of [
      { origin: "http://site.example" },
      { origin: "null" },
      { host: stranger, origin: `http://${stranger}` },
    ]) {
      expect(await statusOf(path + url.search, { ...headers, ...wrong })).toBe(403);
    }
  }
  expect(await statusOf(`/api/board${url.search}`, { origin: url.origin })).toBe(200);
});

test("a write must be JSON of a modest size, for a folder that exists", async () => {
  const post = (body, type = "application/json") => statusOf(`/api/add${url.search}`, { "content-type": type }, body);
  const task = (more = {}) => JSON.stringify({ project: box.project, title: "Posted", ...more });
  expect(await post(task(), "text/plain")).toBe(415);
  expect(await post(task({ description: "x".repeat(270_000) }))).toBe(413);
  for (const body of ["{", "null", task({ priority: 9 }), task({ project: box.path("missing") })])
    expect(await post(body)).toBe(400);
  expect(countTasks(board, { search: "Posted" })).toBe(0);
  expect(await post(task({ project: ` "${box.project}/" ` }))).toBe(200);
  expect(listTasks(board, { search: "Posted" })).toMatchObject([{ project: box.project }]);
});

test("every write of another process is pushed, in order", async () => {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.close());
  const pushes = [];
  socket.on("message", (data) => pushes.push(JSON.parse(data)));
  await once(socket, "open");
  const tasks = Array.from({ length: 700 }, (_, n) => ({ title: `Step ${n}` }));
  const ids = createTasks(board, "a", box.project, tasks).map(({ task }) => task.id);
  updateTask(board, "a", ids[0], { priority: 1, note: "Soon" });
  deleteTask(board, "a", ids[0]);
  const ours = () => pushes.filter(({ task_id }) => ids.includes(task_id));
  await expect.poll(() => ours().length).toBe(702);
  expect(ours().slice(0, 700)).toMatchObject(ids.map((task_id) => ({ action: "created", task_id })));
  expect(ours().slice(700)).toEqual([
    { action: "updated", task_id: ids[0], changed_fields: ["priority", "note"] },
    { action: "deleted", task_id: ids[0], changed_fields: ["status"] },
  ]);
});
