import type { Box } from "../../../platform/pixels.ts";
import type { TreeNode } from "../../types.ts";
import { nodeOf, WITH_VALUE } from "../trees/node.ts";
import { ROLE, STATE } from "./ids.ts";

/** The other roles only arrange things. */
const ROLES: Record<number, string> = {
  [ROLE.ROLE_SYSTEM_MENUITEM]: "menuitem",
  [ROLE.ROLE_SYSTEM_TOOLTIP]: "text",
  [ROLE.ROLE_SYSTEM_DOCUMENT]: "document",
  [ROLE.ROLE_SYSTEM_GROUPING]: "group",
  [ROLE.ROLE_SYSTEM_TABLE]: "table",
  [ROLE.ROLE_SYSTEM_COLUMNHEADER]: "columnheader",
  [ROLE.ROLE_SYSTEM_ROWHEADER]: "rowheader",
  [ROLE.ROLE_SYSTEM_CELL]: "cell",
  [ROLE.ROLE_SYSTEM_LINK]: "link",
  [ROLE.ROLE_SYSTEM_LIST]: "list",
  [ROLE.ROLE_SYSTEM_LISTITEM]: "listitem",
  [ROLE.ROLE_SYSTEM_OUTLINE]: "tree",
  [ROLE.ROLE_SYSTEM_OUTLINEITEM]: "treeitem",
  [ROLE.ROLE_SYSTEM_PAGETAB]: "tab",
  [ROLE.ROLE_SYSTEM_GRAPHIC]: "image",
  [ROLE.ROLE_SYSTEM_STATICTEXT]: "text",
  [ROLE.ROLE_SYSTEM_TEXT]: "textbox",
  [ROLE.ROLE_SYSTEM_PUSHBUTTON]: "button",
  [ROLE.ROLE_SYSTEM_CHECKBUTTON]: "checkbox",
  [ROLE.ROLE_SYSTEM_RADIOBUTTON]: "radio",
  [ROLE.ROLE_SYSTEM_COMBOBOX]: "combobox",
  [ROLE.ROLE_SYSTEM_DROPLIST]: "combobox",
  [ROLE.ROLE_SYSTEM_PROGRESSBAR]: "progressbar",
  [ROLE.ROLE_SYSTEM_HOTKEYFIELD]: "textbox",
  [ROLE.ROLE_SYSTEM_SLIDER]: "slider",
  [ROLE.ROLE_SYSTEM_SPINBUTTON]: "spinbutton",
  [ROLE.ROLE_SYSTEM_BUTTONDROPDOWN]: "button",
  [ROLE.ROLE_SYSTEM_BUTTONMENU]: "button",
  [ROLE.ROLE_SYSTEM_BUTTONDROPDOWNGRID]: "button",
  [ROLE.ROLE_SYSTEM_SPLITBUTTON]: "button",
  [ROLE.ROLE_SYSTEM_IPADDRESS]: "textbox",
  [ROLE.ROLE_SYSTEM_OUTLINEBUTTON]: "button",
};

export function roleNamed(number: number, state: number): string | undefined {
  // An editor's page is a document too. A browser's is read-only.
  return ROLES[number] === "document" && !(state & STATE.STATE_SYSTEM_READONLY) ? "textbox" : ROLES[number];
}

/** `value` is asked only where it would be shown, and so never of a password. */
export function nodeWithState(
  role: string,
  name: string,
  box: Box,
  state: number,
  value: () => string | undefined,
): TreeNode {
  const has = (bits: number) => (state & bits) !== 0;
  const secret = has(STATE.STATE_SYSTEM_PROTECTED);
  const checked = has(STATE.STATE_SYSTEM_CHECKED | (role === "checkbox" ? STATE.STATE_SYSTEM_PRESSED : 0));
  const isExpandable = has(STATE.STATE_SYSTEM_EXPANDED | STATE.STATE_SYSTEM_COLLAPSED);
  return nodeOf(role, name, box, {
    value: WITH_VALUE.has(role) && !secret ? value() : undefined,
    enabled: !has(STATE.STATE_SYSTEM_UNAVAILABLE),
    checked: checked || role === "checkbox" || role === "radio" ? checked : undefined,
    // On a progress bar, the same bit says that it has no end.
    mixed: has(STATE.STATE_SYSTEM_MIXED) && role !== "progressbar",
    expanded: isExpandable ? has(STATE.STATE_SYSTEM_EXPANDED) : undefined,
    focused: has(STATE.STATE_SYSTEM_FOCUSED),
    selected: has(STATE.STATE_SYSTEM_SELECTED),
    secret,
  });
}

/**
 * Maps what a program reports to the screen. One that Windows stretches, because it knows nothing of display scales,
 * may report in its own pixels, which shows in that its whole client area is too small or large by one factor.
 */
export function toScreen(reported: Box | undefined, actual: Box): (box: Box) => Box {
  const factor = reported ? actual.width / reported.width : 1;
  const uniform = reported && Math.abs(reported.height * factor - actual.height) <= 2 * factor;
  if (!reported || !uniform || Math.abs(factor - 1) < 0.1) return (box) => box;
  return ({ x, y, width, height }) => ({
    x: Math.round(actual.x + (x - reported.x) * factor),
    y: Math.round(actual.y + (y - reported.y) * factor),
    width: Math.round(width * factor),
    height: Math.round(height * factor),
  });
}
