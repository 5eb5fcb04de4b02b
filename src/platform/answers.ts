/** What a person means by a typed word, in English or Chinese and in full-width letters too. */
export function yesOrNo(typed: string): boolean | undefined {
  const word = typed
    .normalize("NFKC")
    .trim()
    .replace(/[.。!]$/, "");
  if (/^(y|yes|是|是的|好|好的|对|可以|确定|确认|同意|允许)$/i.test(word)) return true;
  return /^(n|no|否|不|不是|不要|不行|不用|取消|拒绝)$/i.test(word) ? false : undefined;
}
