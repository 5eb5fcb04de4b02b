import type { Config } from "../config/schema.ts";
import type { Need } from "../kanban/mood.ts";
import { t } from "../messages/telling.ts";
import { oneLine } from "../platform/text.ts";

type Settings = Pick<Config["board"], "notify" | "notifyAfter" | "speak">;

/** Notifies the user once of each lasting need for a person, except those overdue before this process started. */
export function needsNotifier(
  { notify, notifyAfter, speak }: Settings,
  now: () => number,
  send: (notice: { title: string; body: string; speak: boolean }) => void,
): (needs: Need[]) => void {
  const startedAt = now();
  let told = new Set<string>();
  return (needs) => {
    const due = needs.filter(({ since }) => since + notifyAfter <= now() && since + notifyAfter >= startedAt);
    const [first, ...others] = due.filter(({ key }) => !told.has(key));
    told = new Set(due.map(({ key }) => key));
    if (!notify || !first) return;
    const text = oneLine(first.text, 200);
    const body = others.length > 0 ? t("board.needs_more", { text, count: others.length }) : text;
    send({ title: t("board.needs_title"), body, speak });
  };
}
