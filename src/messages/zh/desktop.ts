import type { desktop as english } from "../en/desktop.ts";
import type { Translated } from "../languages.ts";
import { number, quote } from "./words.ts";

export const desktop: Translated<typeof english> = {
  "desktop.wayland": () =>
    "当前是 Wayland 会话，程序无法查看或操作其他程序的窗口。" +
    "请改用 X11 会话登录，或在单独的 X 服务器（例如 Xvfb 或 Xephyr）上运行目标程序和 Deskhand。",
  "desktop.cannot_listen": ({ cause }) => `无法录制鼠标和键盘操作。${cause}`,
  "desktop.no_record": ({ display }) => `X 服务器 ${display} 缺少 RECORD 扩展。`,
  "desktop.no_hook": ({ error }) => `Windows 拒绝了监听输入的请求（错误 ${error}）。`,
  "desktop.no_xtest": ({ display }) => `X 服务器 ${display} 不接受模拟输入，请启用它的 XTEST 扩展。`,
  "desktop.no_display": () => "没有可用的桌面：未设置 DISPLAY。请设置该变量，或使用 xvfb-run。",
  "desktop.cannot_connect": ({ display }) => `无法连接到 X 服务器 ${display}。请检查 DISPLAY 和 XAUTHORITY。`,
  "desktop.disconnected": ({ display }) => `桌面已断开连接：${display} 已不可用。`,
  "desktop.key_taken": ({ key }) => `无法在屏幕上请求确认：${key} 键已被其他程序占用。`,
  "desktop.capture_refused": () => "X 服务器拒绝了截图请求：连接已断开，或分辨率正在改变。",
  "desktop.colour_depth": ({ bits }) => `当前的颜色深度为 ${bits} 位，请改为 24 位。`,
  "desktop.no_spare_key": () => "当前键盘布局中没有这个字符，也没有可临时借用的空闲按键。",
  "desktop.clipboard_not_restored": () => "通过复制读取输入框后，剪贴板被其他程序占用，未能恢复其中原有的内容。",
  "desktop.keyboard_taken": () => "键盘焦点被其他程序抢走了。",
  "desktop.no_key_for": ({ key }) => `没有与${quote(key)}对应的按键。`,
  "desktop.no_layout": () => "无法从 X 服务器获取键盘布局。",
  "desktop.library_missing": ({ file, debian }) =>
    `桌面工具需要 ${file}，请先安装。在 Debian 和 Ubuntu 上，对应的软件包是 ${debian}。`,
  "desktop.mouse_grabbed": () => "鼠标被其他程序占用，例如有菜单处于打开状态。请将其关闭后重试。",
  "desktop.program_not_reading": () => "程序不再接收键盘输入，输入已中断。",
  "desktop.screen_refused": () => "Windows 不允许截取屏幕。桌面已锁定，或远程桌面窗口已最小化。",
  "desktop.input_refused": ({ error }) => `Windows 拒绝了输入（错误 ${error}）。桌面可能已锁定或已断开连接。`,
  "desktop.no_key_named": ({ name }) => `没有名为 ${name} 的按键。`,
  "desktop.untypable": ({ character }) => `无法输入控制字符${quote(character)}。`,
  "desktop.hot_keys_taken": () => "无法在屏幕上请求确认：Enter、Esc 或 A 已被其他程序注册为热键。",
  "desktop.template_too_small": ({ width, height }) => `模板只有 ${width}×${height} 像素，请截取更大的区域。`,
  "desktop.template_featureless": () => "模板是纯色或透明的，没有可识别的特征。请截取带有图标或文字的区域。",
  "desktop.picture_format": ({ format }) => `不支持 ${format} 格式`,
  "desktop.picture_newer": () => "它由较新版本的 Deskhand 保存",
  "desktop.picture_scale_damaged": () => "其中记录的缩放比例已损坏",
  "desktop.no_picture": ({ path }) => `图片 ${path} 不存在。`,
  "desktop.picture_unreadable": ({ path, cause }) => `无法读取 ${path}：${cause}`,
  "desktop.ocr_language_missing": ({ language }) => `Tesseract 无法加载语言包 ${language}。`,
  "desktop.picture_undecodable": ({ path, cause, megapixels }) =>
    `无法读取图片${path ? ` ${path}` : ""}（${cause.split("\n")[0]}）。请使用不超过 ${number(megapixels * 100)} 万像素的 PNG 或 JPEG。`,
};
