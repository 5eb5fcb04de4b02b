import type { windows as english } from "../en/windows.ts";
import type { Translated } from "../languages.ts";
import { list } from "./words.ts";

export const windows: Translated<typeof english> = {
  "windows.file_held": ({ path }) => `${path} 已在另一个程序中打开，未作改动。请先关闭该文件，然后重试。`,
  "windows.other_program_showed": ({ file, names }) =>
    `${file} 没有显示自己的窗口就退出了，随后出现了这些程序的窗口：${list(names)}。如果其中有你要的程序，请把它加入 gui.whitelist，再切换到它的窗口。`,
  "windows.notice_footer": ({ waiting }) => (waiting > 0 ? `单击查看下一条，还有 ${waiting} 条。` : "单击关闭。"),
  "windows.smart_app_control_on": () => "智能应用控制已开启，会阻止 Deskhand 运行命令、搜索和操作桌面所需的未签名库。",
  "windows.smart_app_control_evaluating": () =>
    "智能应用控制处于评估模式。一旦 Windows 将其开启，Deskhand 的未签名库就会被阻止。",
  "windows.smart_app_control_fix": () =>
    "请使用所有 .exe、.dll 和 .node 文件均已签名的文件夹版，或在“Windows 安全中心”的“应用和浏览器控制”中关闭此功能。",
};
