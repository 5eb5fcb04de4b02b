// Replies that end a turn without being an answer.

const LONGEST_ANNOUNCEMENT = 600;
const WORK =
  "read|re-read|open|look|check|inspect|examine|review|search|find|list|run|execute|test|verify|fix|correct|edit|change|" +
  "modify|update|replace|rename|move|delete|remove|add|create|write|implement|apply|make|install|start|begin|proceed|" +
  "continue|try|use|call|do|take|investigate|analy[sz]e|see|help|get";
const ANNOUNCES = new RegExp(
  String.raw`\b(?:I(?:['’]ll| will| shall|(?:['’]m| am) going to| need to)|let me|let['’]s|we(?:['’]ll| will| need to))` +
    String.raw`(?: (?:now|first|then|next|just|also|quickly|go ahead and))* (?:${WORK})\b`,
  "i",
);
const ANNOUNCES_IN_CHINESE =
  /(?:让我们?|我们?(?:现在|先|这就|马上|接下来)?(?:将|会|要|来|先|需要|这就|马上))(?:先|来|去|会|为你|为您|帮你|帮您)*(?:查看|看看|看一下|读取|阅读|打开|检查|搜索|查找|列出|运行|执行|测试|验证|修复|修改|编辑|更新|替换|重命名|删除|添加|创建|编写|写|实现|开始|继续|尝试|使用|调用|分析)/;
/** An offer, a question or a condition leaves the next move to the user, and so is an answer. */
const WAITS_FOR_USER =
  /[?？]|\b(?:if|once|when|whenever|unless|after you|until|please|from now on|next time|in future|in the future)\b|如果|如需|若|请|以后|确认后|的话/i;

/** Whether a reply without calls says nothing, or ends by saying what it is about to do. */
export function nonAnswer(reply: string): "empty" | "announcement" | undefined {
  const text = reply.trim();
  if (text === "") return "empty";
  if (text.length > LONGEST_ANNOUNCEMENT || WAITS_FOR_USER.test(text)) return undefined;
  const last = text.split(/(?<=[.!])\s+|(?<=[。！])(?=.)|\n+/).at(-1) ?? "";
  return ANNOUNCES.test(last) || ANNOUNCES_IN_CHINESE.test(last) ? "announcement" : undefined;
}
