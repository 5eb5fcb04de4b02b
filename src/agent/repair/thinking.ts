export const THINKING_TAGS = [
  { opening: "<think>", closing: "</think>" },
  { opening: "<thinking>", closing: "</thinking>" },
  { opening: "[THINK]", closing: "[/THINK]" },
  { opening: "<|channel|>analysis<|message|>", closing: "<|end|>" },
];

/** Some chat templates write the opening tag themselves, so that the reply has only the closing one. */
const BARE_CLOSING = /(?<!`)<\/think>[ \t]*(?:\r?\n|$)/;
const FINAL_CHANNEL = /^(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>/;

/**
 * The reply without the reasoning that it begins with. Such a tag later in the reply is only text. The reasoning is
 * shown as it streams, but not kept: chat templates drop it from the history too.
 */
export function withoutThinking(reply: string): string {
  let rest = reply;
  for (let tag = tagAtStart(rest); tag; tag = tagAtStart(rest)) {
    const end = rest.indexOf(tag.closing);
    if (end < 0) return "";
    rest = rest
      .slice(end + tag.closing.length)
      .trimStart()
      .replace(FINAL_CHANNEL, "");
  }
  const closing = BARE_CLOSING.exec(rest);
  if (!closing || /<think>|```|<tool_call>/.test(rest.slice(0, closing.index))) return rest;
  return rest.slice(closing.index + closing[0].length).trimStart();
}

function tagAtStart(text: string) {
  const start = text.trimStart();
  return THINKING_TAGS.find(({ opening }) => start.startsWith(opening));
}
