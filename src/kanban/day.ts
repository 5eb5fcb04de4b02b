// A day as a person types it, in English or Chinese.

import { UsageError } from "../platform/errors.ts";
import { numberOf } from "../platform/numerals.ts";
import { dayOf, startOfDay } from "./time.ts";

/** The names of today, yesterday and so on. */
const DAYS_BACK = [["today", "今天", "今日"], ["yesterday", "昨天", "昨日"], ["前天", "前日"], ["大前天"]];

/** The start of the day. The year comes first, since 01/02/2026 reads two ways. 3月10日 is the latest such day. */
export function parseDay(text: string, now: number): number {
  const word = text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/\s*([年月日号天])\s*/g, "$1");
  const named = DAYS_BACK.findIndex((names) => names.includes(word));
  if (named >= 0) return startOfDay(now, -named);
  const plain = withDigits(word);
  const back = /^(\d{1,3})天前$/.exec(plain)?.[1];
  const start = back ? startOfDay(now, -Number(back)) : dateIn(plain, now);
  if (start === undefined) throw new UsageError("board.bad_day", { text, today: dayOf(now) });
  return start;
}

function dateIn(text: string, now: number): number | undefined {
  if (/^\d\d?月/.test(text)) {
    const thisYear = new Date(now * 1000).getFullYear();
    const candidates = [thisYear, thisYear - 1].map((year) => dateIn(`${year}年${text}`, now));
    return candidates.find((start) => start !== undefined && start <= now);
  }
  const parts = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)[日号]?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  const [year = 0, month = 0, day = 0] = parts?.slice(1).map(Number) ?? [];
  const date = new Date(year, month - 1, day);
  return parts && date.getMonth() === month - 1 && date.getDate() === day ? date.getTime() / 1000 : undefined;
}

/** 二〇二六年三月二十一日 becomes 2026年3月21日. */
function withDigits(text: string): string {
  return text.replaceAll("〇", "零").replace(/[零一二两三四五六七八九十百]+/g, (numeral) => String(numberOf(numeral)));
}
