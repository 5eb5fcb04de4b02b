import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { typedTitle } from "../agent/attachments.ts";
import { allSessions, listSessions } from "../agent/history/session-log.ts";
import type { Setup } from "../config/load.ts";
import { checkEntry } from "../config/pasted.ts";
import type { Layer } from "../config/schema.ts";
import { t, tell } from "../messages/telling.ts";
import { explainError } from "../platform/error-log.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import { homeFolder, restoredPath } from "../platform/home.ts";
import { realPath } from "../platform/paths.ts";
import { VERSION } from "../platform/version.ts";
import { MODE_OPTION, modeNamed } from "./modes.ts";
import { EditorSession, FailedTurn } from "./session.ts";

const PAGE_SIZE = 100;
const ERROR = { invalidParams: -32602, internal: -32603, authRequired: -32000, notFound: -32002 };
const ERROR_OF_CODE: Partial<Record<Failure["code"], number>> = {
  "model.not_chosen": ERROR.authRequired,
  "model.no_key": ERROR.authRequired,
  "agent.no_sessions": ERROR.notFound,
  "agent.no_such_session": ERROR.notFound,
  "acp.session_not_open": ERROR.notFound,
};

/** The config of a project, with the editor's MCP servers over it. */
export type LoadSetup = (project: string, mcpServers: Layer["mcpServers"]) => Promise<Setup>;

type Opening = { params: { cwd: string; mcpServers?: acp.McpServer[]; sessionId?: string }; client: acp.AgentContext };

/** Serves the editor on stdio until it goes away, or `signal` aborts. */
export async function serveEditor(loadSetup: LoadSetup, signal: AbortSignal): Promise<void> {
  const sessions = new Map<string, EditorSession>();
  let capabilities: acp.ClientCapabilities = {};

  function find({ sessionId }: { sessionId: string }): EditorSession {
    const session = sessions.get(sessionId);
    if (!session) throw new Failure("acp.session_not_open", { id: sessionId });
    return session;
  }

  async function close(id: string): Promise<void> {
    const session = sessions.get(id);
    sessions.delete(id);
    await session?.close();
  }

  async function open({ params: { cwd, mcpServers = [], sessionId }, client }: Opening): Promise<EditorSession> {
    const setup = await loadSetup(folderOf(cwd), Object.fromEntries(mcpServers.map(entryOf)));
    if (sessionId === "") throw new Failure("acp.session_not_open", { id: sessionId });
    if (sessionId) await close(sessionId);
    const session = await EditorSession.open({ client, capabilities, cwd }, setup, sessionId);
    sessions.set(session.id, session);
    // After the response, which gives the editor the session's id.
    setTimeout(() => session.greet());
    return session;
  }

  const app = acp.agent({ name: "deskhand" });
  const answer = <Method extends acp.AgentRequestMethod>(
    method: Method,
    handler: acp.AgentRequestHandlersByMethod[Method],
  ) => app.onRequest(method, withProtocolErrors(handler));

  answer("initialize", ({ params }) => {
    capabilities = params.clientCapabilities ?? {};
    return introduction(capabilities);
  });
  answer("session/new", async (request) => {
    const { id, modes } = await open(request);
    return { sessionId: id, ...modes };
  });
  answer("session/load", async (request) => {
    const session = await open(request);
    session.replay();
    return session.modes;
  });
  answer("session/resume", async (request) => (await open(request)).modes);
  answer("session/list", ({ params }) => pageOfSessions(params));
  answer("session/close", ({ params }) => close(params.sessionId).then(() => ({})));
  answer("session/prompt", async ({ params, signal }) => ({
    stopReason: await find(params).prompt(params.prompt, signal),
  }));
  answer("session/set_mode", ({ params }) => {
    find(params).setMode(modeNamed(params.modeId));
    return {};
  });
  answer("session/set_config_option", ({ params }) => {
    if (params.configId !== MODE_OPTION) throw new UsageError("acp.no_such_option", { id: params.configId });
    find(params).setMode(modeNamed(params.value));
    return { configOptions: find(params).modes.configOptions };
  });
  app.onNotification("session/cancel", ({ params }) => sessions.get(params.sessionId)?.cancel());

  const input = Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>;
  const connection = app.connect(acp.ndJsonStream(Writable.toWeb(process.stdout), input));
  signal.addEventListener("abort", () => connection.close());
  await connection.closed;
  await Promise.all([...sessions.keys()].map(close));
  const { reason } = connection.signal;
  if (reason instanceof acp.MessageTooLargeError) throw new Failure("acp.too_large", { limit: reason.maxMessageBytes });
}

function introduction({ auth }: acp.ClientCapabilities): acp.InitializeResponse {
  const setUp: acp.AuthMethod = {
    type: "terminal",
    id: "setup",
    name: t("acp.choose_model"),
    args: ["--setup"],
  };
  return {
    protocolVersion: acp.PROTOCOL_VERSION,
    agentInfo: { name: "deskhand", title: "Deskhand", version: VERSION },
    agentCapabilities: {
      loadSession: true,
      promptCapabilities: { image: true, embeddedContext: true },
      mcpCapabilities: { http: true, sse: true },
      sessionCapabilities: { list: {}, resume: {}, close: {} },
    },
    authMethods: auth?.terminal ? [setUp] : [],
  };
}

function folderOf(cwd: string): string {
  const isFolder = isAbsolute(cwd) && statSync(cwd, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder) throw new UsageError("acp.bad_folder", { cwd });
  return cwd;
}

function entryOf(server: acp.McpServer): [name: string, entry: unknown] {
  const table = (pairs: { name: string; value: string }[]) =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  const entry =
    "url" in server
      ? { type: server.type, url: server.url, headers: table(server.headers) }
      : { command: server.command, args: server.args, env: table(server.env) };
  checkEntry(entry, server.name);
  return [server.name, entry];
}

function pageOfSessions({ cwd, cursor }: acp.ListSessionsRequest): acp.ListSessionsResponse {
  if (cursor && !/^\d+$/.test(cursor)) throw new UsageError("acp.bad_cursor");
  const home = homeFolder();
  const all = (cwd ? listSessions(home, realPath(cwd)) : allSessions(home)).flatMap(
    ({ id, title, updated, project }) => {
      const folder = cwd ?? (project && restoredPath(home, project));
      return folder ? { sessionId: id, cwd: folder, title: typedTitle(title), updatedAt: updated.toISOString() } : [];
    },
  );
  const end = Number(cursor ?? 0) + PAGE_SIZE;
  return { sessions: all.slice(end - PAGE_SIZE, end), ...(end < all.length && { nextCursor: String(end) }) };
}

/** The SDK would send any other error as "Internal error". This sends its sentence, with its code in the data. */
function withProtocolErrors<Handler extends (request: never) => unknown>(handler: Handler): Handler {
  const guarded = async (request: never): Promise<unknown> => {
    try {
      return await handler(request);
    } catch (error) {
      if (error instanceof FailedTurn)
        throw new acp.RequestError(ERROR.internal, tell(error.message), error.result.error);
      if (!(error instanceof Failure)) throw new acp.RequestError(ERROR.internal, tell(explainError(error)));
      const number = ERROR_OF_CODE[error.code] ?? (error instanceof UsageError ? ERROR.invalidParams : ERROR.internal);
      throw new acp.RequestError(number, tell(error.message), error.toJSON());
    }
  };
  return guarded as Handler;
}
