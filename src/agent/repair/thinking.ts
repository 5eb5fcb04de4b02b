export const THINKING_TAGS = [
  { opening: "<think>", closing: "</think>" },
  { opening: "<thinking>", closing: "</thinking>" },
  { opening: "[THINK]", closing: "[/THINK]" },
  { opening: "<|channel|>analysis<|message|>", closing: "<|end|>" },
];

/** Some chat templates write the opening tag themselves, so that the reply has only the closing one. */
const BARE_CLOSING = /(?<!`)<\/think>[ \t]*(?:\r?\n|$)/;
const FINAL_CHANNEL = /^(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>/;

/** Parts the reasoning with which a reply begins from the rest. Such a tag later in the reply is only text. */
export function splitThinking(reply: string): { thinking: string; text: string } {
  const start = reply.trimStart();
  const tag = THINKING_TAGS.find(({ opening }) => start.startsWith(opening));
  if (tag) {
    const [thinking = "", ...after] = start.slice(tag.opening.length).split(tag.closing);
    const rest = splitThinking(after.join(tag.closing).trimStart().replace(FINAL_CHANNEL, ""));
    return { thinking: `${thinking.trim()}\n${rest.thinking}`.trim(), text: rest.text };
  }
  const closing = BARE_CLOSING.exec(reply);
  const before = reply.slice(0, closing?.index);
  if (!closing || /<think>|```|<tool_call>/.test(before)) return { thinking: "", text: reply };
  return { thinking: before.trim(), text: reply.slice(closing.index + closing[0].length).trimStart() };
}
