const TIME_FORMS =
  'Write a time such as 2030-03-31T09:00 or "tomorrow 09:00", a delay such as "in 90m", or cron such as "0 2 * * *".';

/** What is wrong with the time that a job was given. */
export const times = {
  "jobs.bad_zone": ({ name }: { name: string }) =>
    `"${name}" is not a time zone. Name one such as Asia/Shanghai or UTC.`,
  // Its cause is one of the `jobs.time_` codes, each of which continues this sentence.
  "jobs.bad_time": ({ written, cause, now, zone }: { written: string; cause: string; now: string; zone: string }) =>
    `"${written}" ${cause} It is now ${now} (${zone}).`,
  "jobs.time_too_long": ({ limit }: { limit: number }) => `is over ${limit} characters. ${TIME_FORMS}`,
  "jobs.time_unknown": () => `is not a time. ${TIME_FORMS}`,
  "jobs.time_ambiguous": () => `reads two ways. Put the year first. ${TIME_FORMS}`,
  "jobs.time_past": ({ time }: { time: string }) => `is in the past: it means ${time}.`,
  "jobs.time_too_far": ({ years }: { years: number }) => `is more than ${years} years away.`,
  "jobs.time_only_date": () => "has no time of day. Add one, such as 09:00.",
  "jobs.time_skipped": ({ zone }: { zone: string }) =>
    `does not exist in ${zone}: the clocks skip it for daylight saving.`,
  "jobs.time_bad_month": ({ month }: { month: number }) => `is impossible: there is no month ${month}.`,
  "jobs.time_bad_day": ({ year, month, day }: { year: number; month: number; day: number }) =>
    `is impossible: month ${month} of ${year} has no day ${day}.`,
  "jobs.time_bad_clock": () => "is impossible: no clock shows that time of day.",
  "jobs.time_bad_offset": ({ offset }: { offset: string }) => `is impossible: no zone has the offset ${offset}.`,
  "jobs.time_cron_fields": () => "has too many fields. Cron takes five: minute hour day month weekday.",
  "jobs.time_bad_cron": ({ cause }: { cause: string }) => `is not valid cron (${cause}).`,
  "jobs.time_never": () => "never comes: no date matches it.",

  // These come only from a time that is written in Chinese.
  "jobs.time_vague": () => "names no exact time. Give one number for each part, such as 9:05 or 2小时后.",
  "jobs.time_which_half": ({ hour, early, late }: { hour: number; early: string; late: string }) =>
    `may mean ${hour % 12}:00 or ${(hour % 12) + 12}:00. Write the hour as ${early} or ${late}, or as a 24-hour time.`,
  "jobs.time_wrong_part": ({ part, hour }: { part: string; hour: number }) =>
    `is impossible: ${part} has no hour ${hour}.`,
  "jobs.time_which_day": () => "does not say which day. Name one, as in 每周一 9:00 or 下个月1号 9:00.",
  "jobs.time_run_on": () => "reads two ways. Put a space between the weekdays and the time.",
  "jobs.time_next_date": () => "falls on the next date. Name that date, with a time such as 0:00.",
  "jobs.time_no_length": () =>
    "counts in months or years, which have no fixed length. Give a date, or a number of days.",
  "jobs.time_uneven": () =>
    "cannot repeat evenly. Use whole minutes that divide an hour, hours that divide a day, or a time on certain days, such as 每周一三五 9:00.",
};
