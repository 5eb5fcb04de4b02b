import type { guards as english } from "../../en/gui/guards.ts";
import type { Translated } from "../../languages.ts";
import { list, nameOf, quote, spaced, word } from "../words.ts";
import { programName, windowName } from "./phrases.ts";

const STOPPED = "已紧急停止：鼠标指针移到了屏幕左上角。";
const needsExecute = (name: string) => `${name} 可以运行任意命令，因此除了加入白名单，还需要 execute 权限。`;

export const guards: Translated<typeof english> = {
  "gui.unavailable": ({ state }) => `桌面${nameOf(state)}，无法查看或操作。`,
  "gui.confirmation_needed": ({ action, rule }) =>
    `此操作需要确认，但当前无人应答：${action}。可用 --allow ${JSON.stringify(rule)} 预先允许。`,
  "gui.declined_because": ({ reason }) => `你拒绝了此操作：${reason}`,
  "gui.declined": () => "你拒绝了此操作。",
  "gui.unanswered": () => "屏幕上的确认提示无人应答。",
  "gui.stopped": () => STOPPED,
  "gui.stopped_until_resumed": () => `${STOPPED}解除之前不能继续操作。解除命令：deskhand gui resume`,
  "gui.failsafe_broken": ({ cause }) => `紧急停止功能无法监视鼠标指针，运行已停止：${cause}`,
  "gui.cancelled": () => "操作已取消。",
  "gui.execute_denied": ({ name }) => `${needsExecute(name)}但有规则禁止该权限。`,
  "gui.execute_needed": ({ name }) => `${needsExecute(name)}可用 --allow execute 允许。`,
  "gui.execute_question": ({ name }) => `${needsExecute(name)}是否在本轮中允许？`,
  "gui.execute_declined": ({ name }) => `${needsExecute(name)}你已拒绝。`,
  "gui.unknown_program": () => "系统未提供该窗口所属的程序，因此无法将其加入白名单。",
  "gui.unlisted": ({ name }) =>
    `${name} 不在白名单中。可将其加入 agent.config.yaml 的 gui.whitelist，或运行：deskhand gui allow ${word(name)}`,
  "gui.own_window": () => "这是 Deskhand 自己的窗口，即使加入白名单也不能操作。",
  "gui.denied": ({ name }) => spaced`有规则禁止操作${programName(name)}。`,
  "gui.elevated": ({ name }) =>
    spaced`${programName(name)}正以管理员身份运行，Windows 会丢弃发给它的输入。请以普通权限启动它，或以管理员身份运行 Deskhand。`,
  "gui.mouse_held": () => "另一个 Deskhand 正在使用鼠标。请等它结束后再试。",
  "gui.secret_unlisted": ({ name }) => `${name} 未列在 agent.config.yaml 的 gui.secrets 中。`,
  "gui.secret_unset": ({ name }) => `未设置环境变量 ${name}。`,
  "gui.bad_run_id": ({ session }) => `${quote(session)}不是有效的运行 ID。`,
  "gui.log_unwritable": ({ path, cause }) =>
    `无法写入 ${path} 中的审计日志（${cause}），因此拒绝执行此操作。请释放磁盘空间，或授予该文件夹写入权限。`,
  "gui.unfinished": () => "操作已开始，但没有结束记录：可能仍在进行、已被中断，或日志写入失败。它可能已经生效。",
  "gui.end_not_logged": ({ cause }) => `（审计日志只记下了此操作的开始，未能记下结束：${cause}。）`,
  "gui.picture_not_saved": ({ cause }) => `（未能保存审计日志的截图：${cause}。）`,
  "gui.partly_covered": ({ covers }) => spaced`窗口的一部分被${list(covers.map(windowName))}遮挡。`,
  "gui.bad_arguments": ({ faults }) =>
    `未执行任何操作。${faults.map(({ key, problem }) => `${key || "参数"}：${problem}`).join("；")}。`,
};
