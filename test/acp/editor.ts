import { readFileSync } from "node:fs";
import { PassThrough, Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

/**
 * An editor on the official SDK, with `deskhand acp` behind it. `buffers` has its unsaved texts by path, and `choose`
 * gives the option's id for each request for permission.
 */
export async function openEditor(box, flags, { capabilities = {}, env = {} } = {}) {
  const { child, done } = box.start(["acp", ...flags], { input: null, env });
  const editor = {
    updates: [],
    asked: [],
    buffers: new Map(),
    choose: (_request) => "once",
    of: (kind) => editor.updates.filter(({ sessionUpdate }) => sessionUpdate === kind),
    text: (kind = "agent_message_chunk") =>
      editor
        .of(kind)
        .map(({ content }) => content.text)
        .join(""),
    request: (method, params) => agent.request(method, params),
    async newSession(more = {}) {
      const created = await agent.request("session/new", { cwd: box.project, mcpServers: [], ...more });
      const { sessionId } = created;
      const blocks = (parts) => parts.map((part) => (typeof part === "string" ? { type: "text", text: part } : part));
      return {
        ...created,
        prompt: async (...parts) =>
          (await agent.request("session/prompt", { sessionId, prompt: blocks(parts) })).stopReason,
        cancel: () => agent.notify("session/cancel", { sessionId }),
      };
    },
    quit() {
      child.stdin.end();
      return done;
    },
  };
  const { agent } = acp
    .client({ name: "test" })
    .onNotification("session/update", ({ params }) => void editor.updates.push(params.update))
    .onRequest("fs/read_text_file", ({ params: { path } }) => ({
      content: editor.buffers.get(path) ?? readFileSync(path, "utf8"),
    }))
    .onRequest("session/request_permission", async ({ params }) => {
      editor.asked.push(params);
      return { outcome: { outcome: "selected", optionId: await editor.choose(params) } };
    })
    .onRequest("elicitation/create", ({ params }) => {
      editor.asked.push(params);
      return { action: "accept", content: { name: "Li" } };
    })
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout.pipe(new PassThrough()))));
  const clientCapabilities = { fs: { readTextFile: true }, ...capabilities };
  return Object.assign(editor, {
    hello: await agent.request("initialize", { protocolVersion: 1, clientCapabilities }),
  });
}
