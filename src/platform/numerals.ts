// Chinese numerals.

const DIGITS = "零一二三四五六七八九";

/** The source of a pattern for a number in digits or in numerals. */
export const NUMBER = "(?:\\d+|[零一二两三四五六七八九十百千]+)";

/** The value of 15, 十五 or 一百零五. NaN for what is not one number, such as 两三, which means "two or three". */
export function numberOf(written: string): number {
  if (/^\d+$/.test(written)) return Number(written);
  const digits = written.replace(/[零一二两三四五六七八九]/g, (digit) =>
    String(DIGITS.indexOf(digit.replace("两", "二"))),
  );
  // A year is read out digit by digit.
  if (/^\d{4}$/.test(digits)) return Number(digits);
  // In speech the last unit is left out: 一百五 is 150.
  const whole = digits.replace(/百([1-9])$/, "百$1十").replace(/千([1-9])$/, "千$1百");
  const found = /^(?:([1-9])千)?(?:([1-9])百)?0?(?:([1-9]?)十)?(\d)?$/.exec(whole);
  if (!found || !written) return Number.NaN;
  const [, thousands = 0, hundreds = 0, tens = 0, ones = 0] = found;
  return Number(thousands) * 1000 + Number(hundreds) * 100 + Number(tens === "" ? 1 : tens) * 10 + Number(ones);
}
