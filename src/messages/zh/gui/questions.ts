import type { questions as english } from "../../en/gui/questions.ts";
import type { Translated } from "../../languages.ts";
import { number } from "../words.ts";

export const questions: Translated<typeof english> = {
  "gui.work_title": ({ name }) => `操作 ${name}`,
  "gui.work_lasting": ({ name }) => `是，本轮操作 ${name} 时不再询问`,
  "gui.preview_heading": ({ name }) => `Deskhand 请求操作 ${name}：`,
  "gui.preview_cut": ({ count }) => `……还有 ${number(count)} 个字符未显示`,
  "gui.preview_keys": () => "Enter：允许    Esc：拒绝    A：本轮内始终允许",
  "gui.preview_keyless": () => "请在终端中确认。",
  "gui.execute_title": ({ name }) => `通过 ${name} 运行命令`,
  "gui.whitelist_title": ({ name }) => `把 ${name} 加入白名单`,
  "gui.whitelist_question": ({ program, file }) =>
    `${program}\n\n加入后，Deskhand 可以启动、读取和操作该程序。此设置将保存到 ${file}。`,
  "gui.read_title": () => "读取文件",
  "gui.resume_heading": () => "Deskhand 已被紧急停止。",
  "gui.resume_keys": () => "Enter：解除停止    Esc：保持停止",
};
