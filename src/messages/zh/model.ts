import type { model as english } from "../en/model.ts";
import type { Translated } from "../languages.ts";
import { ended, list, number } from "./words.ts";

const answered = ({ address, said, status }: { address: string; said: string; status?: number }) =>
  `${address} 返回${status ? ` ${status}` : "错误"}：${said}`;

const SHOWN_MODELS = 20;
const CALL_MODES = { native: "原生", text: "文本", constrained: "约束解码" };

/** By a preset's label. The others go by the same name in China. */
const LABELS = new Map(
  Object.entries({
    "A local model (llama.cpp)": "本地模型（llama.cpp）",
    Qwen: "通义千问（Qwen）",
    GLM: "智谱（GLM）",
    "Another OpenAI-compatible server": "其他 OpenAI 兼容服务",
  }),
);
const labelOf = (label: string): string => LABELS.get(label) ?? label;

export const model: Translated<typeof english> = {
  "model.not_chosen": ({ providers }) =>
    `尚未配置模型。请运行 deskhand 选择模型，或指定 --model PROVIDER/NAME。\n` +
    `可用的提供商：${list(providers)}。使用 --model local 无需账号。`,
  "model.no_address": ({ provider }) => `提供商 ${provider} 需要服务地址：请设置 model.baseUrl 或指定 --base-url。`,
  "model.no_name": ({ provider }) => `缺少模型名称：请设置 model.name 或指定 --model ${provider}/NAME。`,
  "model.no_key": ({ label, variable }) =>
    `缺少“${labelOf(label)}”的密钥。请设置环境变量 ${variable}，或运行 deskhand 后在 /model 中粘贴密钥。`,
  "model.garbled_key": ({ label }) => `“${labelOf(label)}”的密钥含有换行符或非 ASCII 字符。请重新复制。`,

  "model.refused": (answer) => answered(answer),
  "model.busy": (answer) => answered(answer),
  "model.overflow": (answer) => answered(answer),
  "model.no_credit": (answer) => `${answered(answer)}\n账户余额不足。`,
  "model.quota_spent": (answer) => `${answered(answer)}\n今日配额已用完，或当前套餐不包含此模型。`,
  "model.key_refused": (answer) => `${answered(answer)}\n请检查密钥是否正确。`,
  "model.not_found": (answer) => `${answered(answer)}\n请检查模型名称和 model.baseUrl（通常以 /v1 结尾）。`,
  "model.unknown_name": ({ name, models, ...answer }) => {
    const more = models.length > SHOWN_MODELS ? ` 等 ${number(models.length)} 个` : "";
    return (
      `${answered(answer)}\n该服务没有模型“${name}”。可用的模型：${list(models.slice(0, SHOWN_MODELS))}${more}。` +
      "请用 model.name 或 --model 指定其中一个。"
    );
  },
  "model.web_page": ({ address, said, status }) =>
    `${address} 返回的是网页${said && `“${said}”`}${status ? `（HTTP ${status}）` : ""}，而不是模型 API 的响应。` +
    "请检查 model.baseUrl（通常以 /v1 结尾）。请求也可能被代理或登录页拦截了。",
  "model.untrusted": ({ address, said }) =>
    `${address} 的证书不受信任：${said}\n请把公司的证书添加到 network.certificates。`,
  "model.unreachable": ({ address, said }) =>
    `无法连接到 ${address}：${said}。请确认服务已启动；如需使用代理，请设置 HTTPS_PROXY。`,
  "model.connection_lost": ({ address, said }) => `${address} 的回复中断：${said}`,
  "model.long_wait": ({ cause, minutes }) => `${cause}\n服务端要求等待 ${number(minutes)} 分钟，请届时再试。`,

  "model.reply_unfinished": ({ said }) => `模型的回复意外中断${said ? `：${said}` : ""}。`,
  "model.reply_filtered": ({ said }) =>
    `回复被提供商的内容过滤拦截，或模型拒绝回答（${said}）。请换一种说法，或换用其他模型。`,
  "model.reply_overflowed": ({ said }) => `回复超出了模型的上下文长度（${said}）。`,
  "model.unknown_finish": ({ said }) => `回复因未知原因“${said}”结束，内容可能不完整。`,

  "model.no_answer": ({ seconds }) => `${number(seconds)} 秒内没有响应。`,
  "model.not_downloaded": () => "本地模型尚未下载。运行 deskhand 即可下载。",
  "model.bad_local_name": ({ name }) => `“${name}”既不是 .gguf 文件，也不是 OWNER/REPOSITORY:Q4_K_M 这样的仓库名。`,
  "model.no_file": ({ places }) => `找不到模型文件，已查找：${list(places)}。请更正 model.name。`,
  "model.no_quantisation": ({ repository, wanted, files }) =>
    `${repository} 中没有 ${wanted} 量化的单文件 GGUF。现有文件：${list(files)}`,
  "model.hub_failed": ({ cause }) =>
    `${ended(cause)}请检查名称，或把 HF_ENDPOINT 设为镜像站；也可以把 .gguf 文件复制到本机，再把 model.name 设为它的路径。`,
  "model.download_running": ({ name }) => `另一个 Deskhand 正在下载 ${name}。请等待下载完成。`,
  "model.download_unreachable": ({ address, cause }) => `无法连接到 ${address}：${ended(cause)}`,
  "model.download_refused": ({ url, status }) => `${url} 返回 ${status}。`,
  "model.download_broke": ({ cause }) => `下载中断：${ended(cause)}重试即可从断点继续。`,
  "model.download_damaged": ({ name }) => `下载的 ${name} 已损坏，已将其删除。重试即可重新下载。`,
  "model.llama_misconfigured": ({ program }) => `找不到 model.llamaServer 指定的程序 ${program}。`,
  "model.llama_missing": () =>
    "运行本地模型需要 llama.cpp 的 llama-server。请运行 deskhand setup 安装，或从 " +
    "https://github.com/ggml-org/llama.cpp/releases 下载后放到 Deskhand 所在的文件夹，也可用 model.llamaServer 指定路径。",
  "model.llama_not_installed": ({ cause }) =>
    `llama.cpp 安装失败。${cause}\n` +
    "请把 DESKHAND_LLAMA_MIRROR 设为镜像站；或自备 llama-server，放到 Deskhand 所在的文件夹，也可用 model.llamaServer 指定路径。",
  "model.llama_cannot_run": ({ said }) =>
    `其中的 llama-server 无法在本机运行：${said}\n` +
    "在 Linux 上，它需要 Ubuntu 22.04 或更高版本的系统库，包括 libgomp1 和 OpenSSL 3。",
  "model.llama_stopped": ({ file, said }) => `llama-server 在加载 ${file} 时退出，输出如下：\n${said}`,

  "model.provider": ({ label }) => labelOf(label),
  "model.downloading": ({ name }) => `正在下载 ${name}`,
  "model.unpacking": ({ name }) => `正在解压 ${name}`,
  "model.loading": ({ name }) => `正在加载 ${name}`,
  "model.other_call_mode": ({ refused, used }) =>
    `服务端不支持${CALL_MODES[refused]}方式的工具调用，已改用${CALL_MODES[used]}方式。`,
  "model.unreadable_arguments": () => "未执行：参数不完整或不是 JSON 对象，需要模型重新发送。",
  "model.rounded_number": ({ digits }) => `未执行：数字 ${digits} 会丢失精度，需要模型改用字符串发送。`,
};
