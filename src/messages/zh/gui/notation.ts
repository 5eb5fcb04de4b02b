// Actions, elements and conditions are logged in the notation of flows and snapshots, such as `click button "Save"`.
// That is data, which logs of every release hold, so it is translated here word by word. Quoted text is left alone.
import type { WindowName } from "../../en/gui/phrases.ts";
import { quote } from "../words.ts";

const WORDS: Record<string, string> = {
  ...{ button: "按钮", textbox: "文本框", checkbox: "复选框", radio: "单选按钮", combobox: "下拉框", link: "链接" },
  ...{ list: "列表", listitem: "列表项", tree: "树", treeitem: "树节点", tab: "选项卡", slider: "滑块", image: "图像" },
  ...{ menu: "菜单", menuitem: "菜单项", table: "表格", cell: "单元格", row: "行", column: "列", dialog: "对话框" },
  ...{ spinbutton: "数值框", progressbar: "进度条", icon: "图标", group: "分组", columnheader: "列标题" },
  ...{ text: "文本", window: "窗口", file: "文件", template: "模板", point: "坐标", role: "角色", value: "值" },
  ...{ contains: "包含", gone: "消失", enabled: "可用", disabled: "不可用", selected: "已选中", password: "密码" },
  ...{ checked: "已勾选", unchecked: "未勾选", true: "是", false: "否", focused: "有焦点", nth: "序号" },
};

const CLICKS: Record<string, string> = { "": "单击", "double-": "双击", "triple-": "三击" };
const BUTTONS: Record<string, string> = { "": "", "right-": "右键", "middle-": "中键" };

type Rule = [pattern: RegExp, told: (...parts: string[]) => string];

const within = (target: string | undefined): string => (target ? `在${target}中` : "");

/** The first that fits is used. A quotation stands in the text as its number between two NULs. */
const ACTIONS: Rule[] = [
  [/^focus (.*)$/, (window) => `切换到窗口${window}`],
  [/^(?:(\S+)\+)?(double-|triple-|)(right-|middle-|)click(?: on)?(?: (.*))?$/, clicking],
  [/^type (.*?)(?: in (.*))?$/, (text, target) => `${within(target)}输入${text}`],
  [/^replace the text with (.*?)(?: in (.*))?$/, (text, target) => `${within(target)}把内容替换为${text}`],
  [/^press (.*?)(?: in (.*))?$/, (keys, target) => `${within(target)}按 ${keys}`],
  [/^set (.*) to (.*)$/, (target, value) => `把${target}设为${value}`],
  [/^hover (.*)$/, (target) => `把鼠标悬停在${target}上`],
  [/^drag (.*) to (.*)$/, (target, to) => `把${target}拖到${to}`],
  [/^scroll through the table to read it$/, () => "滚动表格以读取全部内容"],
  [/^scroll to (.*)$/, (target) => `滚动到${target}`],
  [
    /^scroll (?:(.*) by )?(\S+) down, (\S+) right$/,
    (target = "", down, right) => `滚动${target}（向下 ${down}，向右 ${right}）`,
  ],
  [/^scroll (.*)$/, (target) => `滚动${target}`],
  [/^wait for (.*)$/, (condition) => `等待${condition}`],
  [/^if (.*)$/, (condition) => `如果${condition}`],
  [/^repeat until (.*)$/, (condition) => `重复，直到${condition}`],
  [/^read (.*?)(?: as (\S+))?$/, (target, name) => `读取${target}${name ? `，存为 ${name}` : ""}`],
  [/^call (.*)$/, (flow) => `调用流程${flow}`],
];

export function clicking(hold = "", times = "", button = "", target = ""): string {
  return `${hold && `按住 ${hold} 并`}${BUTTONS[button]}${CLICKS[times]}${target}`;
}

/** An element, a target or a condition. */
export function element(notation: string): string {
  return outsideQuotations(notation, translateWords);
}

export function action(notation: string): string {
  if (notation.startsWith("launch ")) return `启动 ${notation.slice("launch ".length)}`;
  return outsideQuotations(notation, (text) => {
    for (const [pattern, told] of ACTIONS) {
      const parts = pattern.exec(text)?.slice(1);
      if (parts) return translateWords(told(...parts));
    }
    return text;
  });
}

function translateWords(text: string): string {
  return text
    .replace(/the secret (\w+)/g, "机密 $1 ")
    .replace(/\ba change\b/g, "窗口变化")
    .replace(/ ?\bnear (\0\d+\0)/g, "（$1旁）")
    .replace(/ ?(?<![\w$+{])([a-z]+)(?![\w+}]) ?/g, (whole, name) =>
      Object.hasOwn(WORDS, name) ? (WORDS[name] as string) : whole,
    )
    .replace(/(^|[在把到击取待动])（(\0\d+\0旁)）/g, "$1$2的控件")
    .trim();
}

function outsideQuotations(text: string, translate: (text: string) => string): string {
  const quotations: string[] = [];
  const marked = text
    .replaceAll("\0", "")
    .replace(
      /"((?:[^"\\]|\\.)*)"/gs,
      (_, inner: string) => `\0${quotations.push(inner.replace(/[“”]/g, "\\$&")) - 1}\0`,
    );
  return translate(marked).replace(/ ?\0(\d+)\0 ?/g, (_, index) => `“${quotations[index]}”`);
}

export function windowName(window: WindowName): string {
  if (window.kind === "program") return window.name;
  if (window.kind === "window") return `窗口${quote(window.title)}`;
  return { desktop: "桌面", screen_edge: "屏幕边缘", popup: "一个弹出窗口", deskhand: "Deskhand 自己的窗口" }[
    window.kind
  ];
}

export function stateName(value: string | boolean): string {
  if (typeof value === "string") return quote(value);
  return value ? "已勾选" : "未勾选";
}
