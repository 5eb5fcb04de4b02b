import type { doctor as english } from "../../en/gui/doctor.ts";
import type { Translated } from "../../languages.ts";
import { list, nameOf } from "../words.ts";

export const doctor: Translated<typeof english> = {
  "gui.desktop_optional": () => "只有 gui 工具和流程需要桌面，其他功能不受影响。",
  "gui.desktop_state": ({ state }) => `桌面${nameOf(state)}。`,
  "gui.fix_sign_in": () => "请登录桌面；使用远程桌面时请保持连接。",
  "gui.screens": ({ screens }) =>
    list(screens.map(({ width, height, percent }) => `${width}×${height}（缩放 ${percent}%）`)),
  "gui.screens_blank": ({ detail }) => `${detail}，但截图是空白的。`,
  "gui.fix_wake_screen": () => "请唤醒屏幕，并且不要最小化远程桌面窗口。",
  "gui.tree_untried": () => "没有打开的窗口，未测试",
  "gui.tree_offered": () => "可以读取窗口的辅助功能树",
  "gui.tree_missing": () => "打开的窗口都不提供辅助功能树，将改用图像识别。",
  "gui.fix_install_atspi": () => "请安装 at-spi2-core，并由 Deskhand 来启动程序。",
  "gui.other_host_stopped": () => "另一个 MCP 宿主的桌面操作已被紧急停止。",
  "gui.whitelist_empty": () => "白名单为空，无法操作任何程序。",
  "gui.guards_in_force": ({ whitelist, confirm }) =>
    `白名单：${list(whitelist)}。操作前确认：${confirm ? "已开启" : "已关闭"}`,
};
