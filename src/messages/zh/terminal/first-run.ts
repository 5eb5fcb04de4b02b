import type { firstRun as english } from "../../en/terminal/first-run.ts";
import type { Translated } from "../../languages.ts";
import { list } from "../words.ts";

const IF_EMPTY = { stored: "留空则沿用已保存的密钥。", none: "不需要密钥则留空。" };

export const firstRun: Translated<typeof english> = {
  "terminal.untrusted_settings": ({ files }) => `${list(files)} 中的以下设置可能启动程序、放宽工具权限或改变模型地址：`,
  "terminal.ask_trust": () => "是否信任此项目的设置？",
  "terminal.about_trust": () => "信任后，只有这些设置发生变动时才会再次询问。",
  "terminal.do_not_trust": () => "否，忽略这些设置并继续",
  "terminal.trust": () => "是，信任这些设置",

  "terminal.which_provider": () => "选择 Deskhand 要使用的模型",
  "terminal.about_local": ({ name, download, memory }) =>
    `本地模型（${name}）无需账号，需下载 ${download}，运行时占用 ${memory} 内存。`,
  "terminal.which_local_model": () => "使用哪个本地模型？",
  "terminal.about_local_name": () => "填写 Hugging Face 仓库名（将立即下载），或 .gguf 文件的路径。",
  "terminal.required": () => "此项不能为空。",
  "terminal.server_address": () => "服务地址",
  "terminal.about_address": () => "通常以 /v1 结尾。",
  "terminal.key_from_variable": ({ variable }) => `将使用环境变量 ${variable} 中的密钥。`,
  "terminal.paste_key": () => "粘贴你的 API 密钥",
  "terminal.about_key": ({ home, ifEmpty }) =>
    `密钥保存在 ${home} 中，仅当前用户可读。${ifEmpty ? IF_EMPTY[ifEmpty] : ""}`,
  "terminal.bad_key": () => "密钥不能包含空格或非 ASCII 字符。",
  "terminal.listing_models": () => "正在获取模型列表",
  "terminal.model_name": () => "模型名称",
  "terminal.which_model": () => "使用哪个模型？",
  "terminal.other_name": () => "输入其他名称",
  "terminal.testing_connection": () => "正在测试连接",
  "terminal.model_answers": ({ model }) => `${model} 连接成功。`,

  "terminal.which_llama": () => "使用哪个 llama.cpp？",
  "terminal.offer_llama": () => "运行本地模型需要 llama.cpp。是否立即安装？",
  "terminal.slow_llama": () => "有些版本（如 conda-forge 的）速度只有 llama.cpp 官方版本的十分之一。",
  "terminal.llama_source": ({ url }) => `下载地址：${url}`,
  "terminal.keep_llama": ({ folder }) => `继续使用 ${folder} 中的版本`,
  "terminal.run_installer": ({ command }) => `运行 ${command}`,
  "terminal.download_llama": ({ size }) => `下载 llama.cpp 官方版本${size ? `（${size}）` : ""}`,
  "terminal.downloading_llama": () => "正在下载 llama.cpp",
  "terminal.llama_installed": ({ folder }) => `llama.cpp 已安装到 ${folder}。`,
};
