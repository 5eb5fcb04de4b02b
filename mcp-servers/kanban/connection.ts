import { type Board, openBoard } from "../../src/kanban/board.ts";
import { type Presence, startPresence } from "../../src/kanban/presence.ts";
import { projectOf } from "../../src/kanban/project.ts";
import { liveSession, saveSession } from "../../src/kanban/sessions.ts";
import type { CallContext } from "../kit/tool.ts";

/** What every tool works with. */
export interface BoardCall {
  board: Board;
  session: string;
  project: string;
}

let board: Board | undefined;
let presence: Presence | undefined;

/** Wraps a tool's handler. It opens the board and records the calling session as alive, which a claim requires. */
export function withBoard<Args, Result>(handler: (args: Args, call: BoardCall) => Result) {
  return (args: Args, { session, project: folder, host }: CallContext): Result => {
    board ??= openBoard();
    const project = projectOf(folder);
    if (host === "other") {
      presence ??= startPresence({ session, folder, label: "MCP host" });
      presence.working(false);
    }
    // The agent keeps its own row, but could not write it if this call has only just created the database.
    if (!liveSession(board, session)) saveSession(board, { id: session, project, label: "Deskhand" });
    return handler(args, { board, session, project });
  };
}

export function closeBoard(): void {
  presence?.close();
  board?.close();
}
