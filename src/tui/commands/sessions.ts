import { typedPart } from "../../agent/attachments.ts";
import { listSessions } from "../../agent/history/session-log.ts";
import type { Setup } from "../../config/load.ts";
import type { Option } from "../dialogs.ts";

export const RESUME_DIALOG = { title: "Resume which session?", search: true };

/** The project's sessions, the latest first. */
export function sessionOptions({ home, project }: Setup): Option<string>[] {
  return listSessions(home, project).map(({ id, title, updated }) => ({
    label: typedPart(title),
    detail: updated.toLocaleString("sv", { dateStyle: "short", timeStyle: "short" }),
    value: id,
  }));
}
