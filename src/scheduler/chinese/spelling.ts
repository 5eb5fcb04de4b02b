// The spelling that the readers in this folder expect.

const SIMPLIFIED: Record<string, string> = {
  ...{ 〇: "零", "○": "零", 兩: "两", 點: "点", 時: "时", 鐘: "钟", 後: "后" },
  ...{ 個: "个", 號: "号", 週: "周", 禮: "礼", 這: "这" },
};

function hasChinese(text: string): boolean {
  return /\p{sc=Han}/u.test(text);
}

/** Drops a closing full stop, and the spaces beside Chinese, except by a Latin word or between two numerals. */
export function tidied(text: string): string {
  const needsSpace = /[a-z]|^[一二两三四五六七八九十]{2}$/i;
  return [...text]
    .map((character) => SIMPLIFIED[character] ?? character)
    .join("")
    .replace(/。$/, "")
    .replace(/(?<=(.)) (?=(.))/g, (space, before, after) =>
      hasChinese(before + after) && !needsSpace.test(before + after) ? "" : space,
    );
}
