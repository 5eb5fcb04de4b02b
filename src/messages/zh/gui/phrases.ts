// Parts of the desktop's sentences.
import type { WindowName } from "../../en/gui/phrases.ts";
import { quote } from "../words.ts";

export const programName = (name: string): string => (name === "an unknown program" ? "未知程序" : name);

export function windowName(window: WindowName): string {
  if (window.kind === "program") return programName(window.name);
  if (window.kind === "window") return `窗口${quote(window.title)}`;
  const names = { desktop: "桌面", screen_edge: "屏幕边缘", popup: "弹出窗口", deskhand: "Deskhand 自己的窗口" };
  return names[window.kind];
}

export function clickVerb({ button = "left", count = 1, hold }: { button?: string; count?: number; hold?: string }) {
  const which = { right: "右键", middle: "中键" }[button] ?? "";
  return `${hold ? `按住 ${hold} 并` : ""}${which}${["单击", "双击", "三击"][count - 1]}`;
}

/** Negative is up or left. */
export function scrollWay(down: number, right: number): string {
  const ways = [
    down !== 0 && `向${down > 0 ? "下" : "上"}滚动 ${Math.abs(down)} 格`,
    right !== 0 && `向${right > 0 ? "右" : "左"}滚动 ${Math.abs(right)} 格`,
  ];
  return ways.filter(Boolean).join("、") || "滚动 0 格";
}
