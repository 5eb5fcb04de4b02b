import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { anthropicEvents, chatEvents, responsesEvents } from "./model-streams.ts";
import { anthropicFault, chatFault, responsesFault } from "./model-validation.ts";

const PROTOCOLS = [
  { path: "/chat/completions", faultOf: chatFault, eventsOf: chatEvents },
  { path: "/messages", faultOf: anthropicFault, eventsOf: anthropicEvents },
  { path: "/responses", faultOf: responsesFault, eventsOf: responsesEvents },
];

/** A reply that calls one tool. */
export const call = (name, args = {}) => ({ calls: [{ name, arguments: args }] });

/**
 * A scripted model on loopback, in all three protocols. Like a provider, it answers an invalid request with 400.
 *
 * `script` is a list of replies or a function that gives each. A reply is a string, `{text, reasoning, calls, usage}`,
 * `{status, headers, body}`, `{raw(response)}`, or a function of `{request, n, last}` that returns one of those;
 * `last` is the text of the request's last message. The caller closes it.
 */
export async function startModel(script, { port = 0, routes = {}, server = createServer() } = {}) {
  const requests = [];
  const headers = [];
  const rejected = [];
  server.on("request", async (incoming, response) => {
    const fail = (status, body, more = {}) =>
      response.writeHead(status, { "content-type": "application/json", ...more }).end(JSON.stringify(body));
    if (routes[incoming.url]) return fail(200, routes[incoming.url]);
    const protocol = PROTOCOLS.find(({ path }) => incoming.url.endsWith(path));
    if (!protocol) return fail(404, { error: { message: "no route" } });
    const request = await json(incoming).catch(() => undefined);
    if (!request) return;
    const fault = protocol.faultOf(request);
    if (fault) {
      rejected.push(fault);
      return fail(400, { error: { message: fault } });
    }
    headers.push(incoming.headers);
    const n = requests.push(request);
    const reply = await replyTo(script, { request, n, last: lastText(request) });
    if (reply.status) return fail(reply.status, reply.body ?? { error: { message: "scripted" } }, reply.headers);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (reply.raw) return reply.raw(response);
    response.end(protocol.eventsOf(reply, n));
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    url,
    requests,
    headers,
    rejected,
    /** The flags that point Deskhand at it. */
    flags: ["--base-url", url, "--model", "scripted"],
    config: { provider: "openai-compatible", baseUrl: url, name: "scripted" },
    /** The tool results that the model has been shown, in order. */
    results: () =>
      requests
        .at(-1)
        .messages.filter(({ role }) => role === "tool")
        .map(({ content }) => content),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function replyTo(script, turn) {
  const broken = (message) => ({ status: 400, body: { error: { message } } });
  const entry = Array.isArray(script) ? script[turn.n - 1] : script;
  if (entry === undefined) return broken(`the script has no reply ${turn.n}; the last message was: ${turn.last}`);
  try {
    const reply = typeof entry === "function" ? await entry(turn) : entry;
    return typeof reply === "string" ? { text: reply } : reply;
  } catch (error) {
    return broken(`the script failed at reply ${turn.n}: ${error.message}`);
  }
}

function lastText({ input, messages = input }) {
  const flat = (content) =>
    typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? flat(part.content)).join("\n");
  return flat(messages.at(-1).content ?? messages.at(-1).output);
}

/** A scripted model that closes with the running test. */
export async function scriptedModel(script, options?) {
  const model = await startModel(script, options);
  (await import("vitest")).onTestFinished(model.close);
  return model;
}
