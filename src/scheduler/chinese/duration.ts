import { NUMBER, numberOf } from "../../platform/numerals.ts";
import { tidied } from "./spelling.ts";

const UNIT = "(?:秒钟?|分钟?|刻钟?|小时|钟头|天|周|星期|礼拜)";
const AMOUNT = new RegExp(
  `(?:(${NUMBER})(?:[.点](\\d+|[零一二三四五六七八九]+))?)?个?(半)?个?(${UNIT})(半(?!个?${UNIT})钟?)?`,
  "g",
);
const PLAIN_UNITS: Record<string, string> = { 钟头: "小时", 礼拜: "周", 刻: "刻钟" };

/** Writes each amount in digits, so that 一个半小时 becomes 1.5小时. What is no amount stays as it is. */
export function withAmountsInDigits(text: string): string {
  return tidied(text).replace(AMOUNT, (written, whole = "", decimals = "", halfBefore, unit, halfAfter) => {
    const half = halfBefore ?? halfAfter;
    // 三点五分 and 三点一刻 are times of day.
    const isClock = written.includes("点") && /^(分|刻钟?)$/.test(unit);
    if (isClock || !(whole || halfBefore) || (halfBefore && halfAfter)) return written;
    const count = Number(`${whole ? numberOf(whole) : 0}.${[...decimals].map(numberOf).join("")}0`) + (half ? 0.5 : 0);
    return Number.isNaN(count) ? written : `${count}${PLAIN_UNITS[unit] ?? unit}`;
  });
}
