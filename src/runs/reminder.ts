import { sentence } from "../messages/index.ts";
import { t } from "../messages/telling.ts";
import { messageOf } from "../platform/errors.ts";
import { notify } from "../platform/notify.ts";
import { oneLine } from "../platform/text.ts";
import type { JobRun, Outcome } from "../scheduler/job.ts";
import { isoIn, MINUTE } from "../scheduler/zone.ts";
import { environmentOf } from "./environment.ts";
import type { StoredJob } from "./spec.ts";

const CARD_CHARACTERS = 600;

let cards: typeof import("../desktop/win32/reminders.ts") | undefined;

/** The board shows the record of this run, so a reminder counts as delivered even where there is no desktop. */
export async function remind(job: StoredJob, run: JobRun): Promise<Outcome> {
  const isLate = Date.now() - run.due_at > 5 * MINUTE;
  const title = isLate ? t("jobs.late_reminder", { due: isoIn(run.due_at, job.zone) }) : t("jobs.reminder");
  const result = await show(title, job).then(
    () => sentence("jobs.reminder_shown"),
    (error) => sentence("jobs.reminder_on_board", { cause: messageOf(error) }),
  );
  return { status: "completed", result };
}

/** Whether a reminder that nobody has dismissed would vanish with this process. */
export function isReminderWaiting(): boolean {
  return cards?.isShowingReminder() ?? false;
}

async function show(title: string, { description, spec }: StoredJob): Promise<void> {
  // On Windows the notification adds its sound, and is what a screen reader announces.
  await notify({ title, body: description, lasting: true }, environmentOf(spec)).finally(async () => {
    if (process.platform !== "win32") return;
    cards ??= await import("../desktop/win32/reminders.ts");
    cards.showReminder(`${title}\n${oneLine(description, CARD_CHARACTERS)}`);
  });
}
