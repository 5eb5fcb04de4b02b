import type { mcp as english } from "../en/mcp.ts";
import type { Translated } from "../languages.ts";
import { list, quote } from "./words.ts";

const GIVE_TOKEN = "在其配置中通过 bearerTokenEnv 或 Authorization 请求头提供令牌";
const GIVE_CLIENT = "请先在该服务上注册一个客户端，再把其 ID 填入配置的 oauth.clientId";

const listed = (scopes: string[]): string => (scopes.length > 0 ? `（${list(scopes)}）` : "");

export const mcp: Translated<typeof english> = {
  // Its entry in the config
  "mcp.variable_unset": ({ name }) => `配置中用到的环境变量 ${name} 尚未设置`,
  "mcp.missing_path": ({ key, path }) => `${key} 指定的 ${path} 不存在`,
  "mcp.bad_header": ({ name }) => `请求头${quote(name)}中含有换行符或其他 HTTP 不允许的字符`,
  "mcp.url_not_http": () => "url 必须以 http:// 或 https:// 开头",
  "mcp.url_with_user": () => "url 中含有用户名，请改用 Authorization 请求头",

  // The protocol
  "mcp.server_error": ({ said }) => said,
  "mcp.failed": ({ cause, output }) => (output ? `${cause}。服务器的输出：\n${output}` : cause),
  "mcp.closed": () => "连接已关闭",
  "mcp.timed_out": ({ method, seconds }) => `${seconds} 秒内未响应 ${method}`,
  "mcp.unknown_version": ({ offered }) => `服务器使用 MCP ${list(offered)}，当前的 Deskhand 不支持。请升级其中一方`,
  "mcp.unknown_result_type": ({ type }) => `返回了未知类型${quote(type)}的结果`,
  "mcp.too_many_questions": ({ method, rounds }) => `连续 ${rounds} 次要求补充输入，仍未完成 ${method}`,
  "mcp.message_too_long": ({ limit }) => `发来的消息超过了 ${limit} 字节的上限`,
  "mcp.request_too_long": ({ limit }) => `请求超过了 ${limit} 字节的上限`,

  // A server that is a program
  "mcp.program_not_found": ({ command }) => `找不到 ${command}，无法启动。请先安装，或填写完整路径`,
  "mcp.not_started": ({ command, cause }) => `无法启动 ${command}：${cause}`,
  "mcp.killed": ({ signal }) => `进程被信号 ${signal} 终止`,
  "mcp.exited": ({ exitCode }) => `进程已退出，退出码为 ${exitCode}`,
  "mcp.output_closed": () => "进程关闭了输出",

  // A server on the network
  "mcp.unreachable": ({ origin, cause }) => `无法连接到 ${origin}（${cause}）`,
  "mcp.other_origin": ({ origin }) => `服务器指向了另一个地址 ${origin}。如果信任该地址，请把它写入配置`,
  "mcp.too_many_redirects": ({ limit }) => `重定向超过了 ${limit} 次`,
  "mcp.http_refusal": ({ status, said }) => {
    const hint = status === 404 || status === 405 ? "。请检查地址，它通常以 /mcp 结尾" : "";
    return `服务器返回 HTTP ${status}${said && `：${said}`}${hint}`;
  },
  "mcp.credentials_refused": ({ status }) => `配置中的凭据被拒绝（HTTP ${status}）。请检查令牌及其有效期和权限范围`,
  "mcp.wants_oauth": ({ status, name }) =>
    `需要登录（HTTP ${status}）。请在终端中运行 deskhand mcp login ${name}；如果它不支持 OAuth，请${GIVE_TOKEN}`,
  "mcp.wants_scope": ({ name, scopes }) => `需要更多权限${listed(scopes)}。请在终端中运行 deskhand mcp login ${name}`,
  "mcp.wants_credentials": ({ status }) => `当前凭据权限不足（HTTP ${status}）。请检查账户的权限，或${GIVE_TOKEN}`,
  "mcp.not_a_message": ({ contentType }) =>
    `返回的是${contentType ? ` ${contentType}` : "空响应"}，不是 MCP 消息。请检查地址`,
  "mcp.no_event_stream": () => "返回的不是事件流。请检查地址",
  "mcp.session_refused": ({ said }) => `会话已失效，且无法新建会话：${said}`,
  "mcp.connection_closed": () => "服务器关闭了连接",
  "mcp.connection_broke": ({ method }) => `响应 ${method} 之前连接中断，该请求可能已经执行`,

  // Signing in
  "mcp.oauth_not_offered": () => "服务器不要求登录，也没有发布 OAuth 元数据",
  "mcp.oauth_needs_https": ({ address }) => `除非全程都在本机，否则登录必须使用 HTTPS，而 ${address} 不符合要求`,
  "mcp.oauth_no_metadata": ({ origin }) => `服务器要求到 ${origin} 登录，但那里没有有效的 OAuth 元数据`,
  "mcp.oauth_other_resource": ({ resource }) =>
    `服务器索要的是另一台服务器 ${resource} 的令牌。如果信任该地址，请把它写入配置`,
  "mcp.oauth_other_issuer": ({ expected, found }) => `授权服务器 ${expected} 自称是 ${found}，因此不予信任`,
  "mcp.oauth_issuer_changed": ({ name, issuer }) =>
    `授权服务器已变为 ${issuer}。如果可以把客户端凭据交给它，请先运行 deskhand mcp logout ${name}`,
  "mcp.oauth_no_pkce": () => "授权服务器不支持 MCP 要求的 PKCE（S256）",
  "mcp.oauth_needs_client": () => `授权服务器不支持客户端自动注册。${GIVE_CLIENT}`,
  "mcp.oauth_registration_refused": ({ said }) => `授权服务器拒绝注册 Deskhand（${said}）。${GIVE_CLIENT}`,
  "mcp.oauth_needs_credentials": () =>
    "client_credentials 授权方式需要 oauth.clientId，以及 oauth.clientSecret 或 oauth.privateKeyFile",
  "mcp.oauth_bad_key": ({ path }) =>
    `oauth.privateKeyFile 指定的 ${path} 不是未加密的 PEM 私钥（RSA、P-256、P-384 或 Ed25519）`,
  "mcp.oauth_port_taken": ({ port, cause }) =>
    `oauth.callbackPort 指定的端口 ${port} 不可用（${cause}）。请关闭占用它的程序`,
  "mcp.oauth_timed_out": ({ minutes }) => `${minutes} 分钟内未完成登录`,
  "mcp.oauth_failed": ({ said }) => `授权服务器没有颁发令牌（${said}）`,
  "mcp.oauth_bad_token": () => "授权服务器颁发的令牌无法放入请求头",
  "mcp.oauth_token_refused": ({ name }) =>
    `服务器拒绝了新令牌。如果是缺少权限范围，再次运行 deskhand mcp login ${name} 即可申请`,

  // Whole sentences, for the person who signs in
  "mcp.oauth_not_used": ({ name, hasUrl }) =>
    hasUrl
      ? `${name} 的配置中已有令牌，或设置了 oauth: false。删除后才能通过 OAuth 登录。`
      : `${name} 是由 Deskhand 启动的本地程序，无需登录。请通过 env 向它传递密钥。`,
  "mcp.sign_in_failed": ({ name, cause }) => `无法登录 ${name}：${cause}。`,
  "mcp.open_sign_in_page": ({ page, isOpen }) =>
    `${isOpen ? "请在浏览器中登录。如果浏览器没有自动打开，" : ""}请打开以下地址：\n\n${page}\n\n如果是在另一台电脑上登录，最后一个页面会打不开，把它的地址复制并粘贴到这里即可。`,
  "mcp.not_the_callback": () => "这不是本次登录最后跳转到的地址。请粘贴完整的地址，包括 code 和 state 参数。",
  "mcp.waiting_for_sign_in": ({ page, isOpen }) =>
    `正在等待登录。${isOpen ? "如果浏览器没有自动打开，" : ""}请打开 ${page}`,
  "mcp.sign_in_title": ({ name }) => `登录 ${name}`,
  "mcp.sign_in_preview": ({ scopes }) => `该服务器需要授权${listed(scopes)}。即将打开浏览器。`,
  "mcp.oauth_page_done": () => "Deskhand 已收到登录结果。请关闭此标签页，返回 Deskhand。",
  "mcp.oauth_page_unknown": () => "这不是 Deskhand 正在等待的那次登录。",
  "mcp.signed_in": ({ name, scopes }) => `已登录 ${name}${listed(scopes)}。`,
  "mcp.signed_out": ({ name, outcome }) =>
    ({
      revoked: `已退出 ${name} 的登录，令牌已吊销。`,
      forgotten: `已退出 ${name} 的登录。令牌已从本机删除，但未能吊销；可以到该服务的设置中手动吊销。`,
      "not signed in": `你尚未登录 ${name}。`,
    })[outcome],
};
