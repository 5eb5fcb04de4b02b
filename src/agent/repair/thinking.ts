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
  const start = reply.trimStart();
  const tag = THINKING_TAGS.find(({ opening }) => start.startsWith(opening));
  if (tag) {
    const after = start.split(tag.closing).slice(1).join(tag.closing);
    return withoutThinking(after.trimStart().replace(FINAL_CHANNEL, ""));
  }
  const closing = BARE_CLOSING.exec(reply);
  if (!closing || /<think>|```|<tool_call>/.test(reply.slice(0, closing.index))) return reply;
  return reply.slice(closing.index + closing[0].length).trimStart();
}
