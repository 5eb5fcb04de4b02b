// Windows' own buttons, labels and combo boxes, asked directly where MSAA has no role for them, as under Wine.
import { type Handle, readText, user32 } from "../../../platform/win32/api.ts";
import type { TreeNode } from "../../types.ts";
import { classOf, IsWindowEnabled, rectOf, styleOf } from "../handles.ts";
import { BUTTON_STYLES, CONTROL_MESSAGES, STATE } from "./ids.ts";
import { nodeWithState } from "./roles.ts";

export const SendMessage = user32("LRESULT SendMessageW(HWND, UINT, WPARAM, LPARAM)");
const SendMessageWithBuffer = user32("LRESULT SendMessageW(HWND, UINT, WPARAM, void *)");

const { WM_GETTEXT, WM_GETTEXTLENGTH, BM_GETCHECK } = CONTROL_MESSAGES;
const MAX_TEXT = 1_000_000;
const LONG_VALUE = 4000;
const BUTTON_ROLES: Record<number, string> = {
  [BUTTON_STYLES.BS_CHECKBOX]: "checkbox",
  [BUTTON_STYLES.BS_AUTOCHECKBOX]: "checkbox",
  [BUTTON_STYLES.BS_3STATE]: "checkbox",
  [BUTTON_STYLES.BS_AUTO3STATE]: "checkbox",
  [BUTTON_STYLES.BS_RADIOBUTTON]: "radio",
  [BUTTON_STYLES.BS_AUTORADIOBUTTON]: "radio",
  [BUTTON_STYLES.BS_GROUPBOX]: "group",
};
const BUTTON_STATES: Record<number, number> = {
  [CONTROL_MESSAGES.BST_CHECKED]: STATE.STATE_SYSTEM_CHECKED,
  [CONTROL_MESSAGES.BST_INDETERMINATE]: STATE.STATE_SYSTEM_MIXED,
};

export function windowText(handle: Handle): string {
  const length = Math.min(SendMessage(handle, WM_GETTEXTLENGTH, 0, 0), MAX_TEXT);
  return readText((buffer, size) => SendMessageWithBuffer(handle, WM_GETTEXT, size, buffer), Math.max(0, length) + 1);
}

/** Either reader may cut a long text short. A control that is a window has all of it. */
export function wholeValue(value: string, window: Handle | undefined): string {
  const whole = window && value.length >= LONG_VALUE ? windowText(window) : "";
  return whole.length > value.length ? whole : value;
}

export function classicControl(handle: Handle): TreeNode | undefined {
  const text = () => windowText(handle);
  const node = (role: string, name: string, state = 0) =>
    nodeWithState(
      role,
      withoutMnemonic(name),
      rectOf(handle),
      state | (IsWindowEnabled(handle) ? 0 : STATE.STATE_SYSTEM_UNAVAILABLE),
      text,
    );
  switch (classOf(handle)) {
    case "Static":
      return node("text", text());
    case "ComboBox":
      return node("combobox", "");
    case "Button": {
      const role = BUTTON_ROLES[styleOf(handle) & BUTTON_STYLES.BS_TYPEMASK] ?? "button";
      return node(role, text(), BUTTON_STATES[SendMessage(handle, BM_GETCHECK, 0, 0)]);
    }
    default:
      return undefined;
  }
}

function withoutMnemonic(label: string): string {
  return label.replaceAll(/&(.)/g, "$1");
}
