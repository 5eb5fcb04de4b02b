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
};
