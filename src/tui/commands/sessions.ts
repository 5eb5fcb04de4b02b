import { typedPart } from "../../agent/attachments.ts";
import { listSessions } from "../../agent/history/session-log.ts";
import type { Setup } from "../../config/load.ts";
import { t } from "../../messages/telling.ts";
import { choose, type Option } from "../dialogs.ts";
import type { Screen } from "../screen.ts";

export function chooseSession(screen: Screen, options: Option<string>[]): Promise<string | undefined> {
  return choose(screen, { title: t("terminal.which_session"), search: true, options });
}

/** The project's sessions, the latest first. */
export function sessionOptions({ home, project }: Setup): Option<string>[] {
  return listSessions(home, project).map(({ id, title, updated }) => ({
    label: typedPart(title),
    detail: updated.toLocaleString("sv", { dateStyle: "short", timeStyle: "short" }),
    value: id,
  }));
}
