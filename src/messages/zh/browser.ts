import type { browser as english } from "../en/browser.ts";
import type { Translated } from "../languages.ts";
import { list, quote, quoteAll } from "./words.ts";

const CLICKS = { click: "单击", double: "双击", right: "右键单击", hover: "把鼠标移到" };

export const browser: Translated<typeof english> = {
  "browser.none_installed": () =>
    "找不到 Edge、Chrome 或 Chromium。请安装其中之一，或在配置的 browser.executable 中填写其路径。",
  "browser.no_such_executable": ({ path }) => `找不到 browser.executable 指定的程序 ${path}。`,
  "browser.profile_in_use": () =>
    "保留的浏览器配置文件正被另一次运行占用。请先结束那次运行，或关闭 browser.keepProfile。",
  "browser.did_not_start": ({ path, log }) => `${path} 未能启动。${log}`,
  "browser.no_sandbox": ({ path }) => `${path} 未能启动：本系统无法为它提供沙盒。可以设置 browser.sandbox: false。`,
  "browser.no_display": ({ path }) => `${path} 未能启动：没有图形界面。可以设置 browser.headless: true。`,
  "browser.debugging_forbidden": ({ path }) => `${path} 未能启动：本机的策略禁止远程调试。`,
  "browser.cannot_be_guarded": () => "无法对此浏览器实施权限规则。",

  "browser.bad_address": ({ address }) => `无法打开${quote(address)}。请提供 http、https、file 地址或文件路径。`,
  "browser.is_folder": ({ path }) => `${path} 是文件夹，请打开其中的文件。`,
  "browser.site_denied": ({ address }) => `已拒绝：权限规则禁止访问 ${address}。`,
  "browser.no_page": () => "尚未打开任何页面，请先调用 open。",
  "browser.no_such_tab": ({ id, tabs }) => `标签页 ${id} 不存在。现有标签页：${list(tabs)}。`,
  "browser.page_changed": () => "页面已发生变化，请重新获取快照。",
  "browser.page_unresponsive": () => "页面无响应，已关闭其标签页。",
  "browser.action_failed": ({ reason, steps }) => [reason, ...steps].join("\n  "),
  "browser.text_never_came": ({ text, seconds }) => `等待 ${seconds} 秒后，${quote(text)}仍未出现。`,
  "browser.text_never_left": ({ text, seconds }) => `等待 ${seconds} 秒后，${quote(text)}仍未消失。`,

  "browser.no_target": () => "请提供元素在快照中的 ref，或它的名称。",
  "browser.stale_ref": ({ ref }) => `页面上已没有 ${ref}，请重新获取快照。`,
  "browser.no_such_name": ({ name }) => `找不到名为${quote(name)}的可见元素。请获取快照并使用 ref。`,
  "browser.ambiguous_name": ({ name, count, candidates }) =>
    `有 ${count} 个元素与${quote(name)}匹配：${list(candidates)}。请使用 ref。`,
  "browser.not_a_list": () => "该元素不是 <select> 列表。请先单击它，再单击选项。",
  "browser.no_such_option": ({ option, options }) => `没有选项${quote(option)}。现有选项：${options}`,
  "browser.fetch_local_file": () => "fetch 只支持 http 和 https 地址。本地文件请用 files__read 读取。",
  "browser.fetch_failed": ({ address, cause }) => `无法获取 ${address}：${cause}`,
  "browser.too_many_redirects": ({ limit }) => `重定向超过了 ${limit} 次。`,
  "browser.page_too_large": ({ megabytes }) => `内容超过了 ${megabytes} MB 的上限。`,
  "browser.page_too_deep": ({ limit }) => `元素嵌套超过了 ${limit} 层。请改用 browser__open。`,
  "browser.not_text": ({ type }) => `内容类型为 ${type}，不是文本。请用命令下载。`,

  "browser.ask_read_file": () => "在浏览器中读取文件",
  "browser.ask_use": ({ site }) => (site === "file" ? "用浏览器操作本地文件" : `用浏览器操作 ${site}`),
  "browser.ask_fetch": ({ site }) => `从 ${site} 获取网页`,
  "browser.ask_open": () => "打开",
  "browser.ask_read_page": () => "读取页面",
  "browser.ask_screenshot": () => "截图",
  "browser.ask_read_console": () => "读取控制台",
  "browser.ask_click": ({ way, label, acceptsDialog }) =>
    `${CLICKS[way]} ${label}${acceptsDialog ? "，并在弹出的对话框中选择确定" : ""}`,
  "browser.ask_type": ({ text, label, submit }) => `在 ${label} 中输入${quote(text)}${submit ? "，然后按 Enter" : ""}`,
  "browser.ask_choose": ({ value, label }) => `在 ${label} 中选择${quoteAll([value].flat())}`,
  "browser.ask_press": ({ keys, acceptsDialog }) => `按 ${keys}${acceptsDialog ? "，并在弹出的对话框中选择确定" : ""}`,
  "browser.ask_go_back": () => "后退",

  "browser.waiting": ({ text }) => `正在等待${quote(text)}`,
};
