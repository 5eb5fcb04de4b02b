import type { background as english } from "../../en/board/background.ts";
import type { Translated } from "../../languages.ts";
import { number } from "../words.ts";

export const background: Translated<typeof english> = {
  "board.open_address": () => "请在浏览器中打开这个地址。运行 deskhand daemon stop 可关闭看板。",
  "board.daemon_running": ({ pid, stays, url }) =>
    `后台进程正在运行（PID ${pid}），${stays ? "直到手动停止" : "没有作业、桌面宠物和打开的看板时会自动退出"}。\n看板：${url}`,
  "board.daemon_not_running": () => "后台进程未运行。",
  "board.daemon_stopped": ({ wasRunning }) => (wasRunning ? "后台进程已停止。" : "后台进程未运行。"),
  "board.daemon_installed": ({ place }) => `已设为登录时自动启动（${place}）。`,
  "board.daemon_uninstalled": ({ wasInstalled }) =>
    wasInstalled ? "已取消登录时自动启动。" : "没有设置过登录时自动启动。",

  "board.pet_shown": () => "桌面宠物已显示。运行 deskhand pet hide 可将其隐藏。",
  "board.pet_hidden": () => "桌面宠物已隐藏。",
  "board.caption_approval": ({ text }) => `等待你批准：${text}`,
  "board.caption_blocked": ({ title, text }) => `“${title}”受阻：${text}`,
  "board.caption_last_done": ({ title }) => `最近完成：${title}`,
  "board.caption_asleep": () => "没有进行中的任务",
  "board.needs_title": () => "Deskhand 需要你处理",
  "board.needs_more": ({ text, count }) => `${text}（另有 ${number(count)} 项）`,

  "board.tray_tip": ({ caption }) => `Deskhand：${caption}`,
  "board.tray_open": () => "打开看板(&O)",
  "board.tray_show": () => "显示桌面宠物(&S)",
  "board.tray_hide": () => "隐藏桌面宠物(&H)",
  "board.tray_quit": () => "退出(&Q)",
};
