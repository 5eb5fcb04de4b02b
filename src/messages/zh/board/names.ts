// The names that the board's commands and its page share.

export const CHANGES = {
  created: "创建",
  updated: "修改",
  claimed: "领取",
  completed: "完成",
  deleted: "删除",
  restored: "恢复",
};

export const REVIEWS = { waiting: "待验收", accepted: "已验收", "sent back": "已退回" };

/** A session's label is stored in English. It is the name of a program, but for these two. */
export function sessionName({ label, pid }: { label: string; pid: number }): string {
  const name = label.replace(/^MCP host$/, "MCP 宿主").replace(/^(deskhand work), worker /, "$1 工作进程 ");
  return `${name}（PID ${pid}）`;
}
