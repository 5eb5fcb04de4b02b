import type { Box } from "../../../platform/pixels.ts";
import type { TreeNode } from "../../types.ts";

/** The roles whose value a person sees. A tree item's is its depth, and a link's its address. */
export const WITH_VALUE = new Set(["textbox", "combobox", "spinbutton", "slider", "progressbar", "cell"]);
/** That a list or a menu is open shows in its own window. */
const WITH_POPUP = new Set(["combobox", "menuitem"]);

/** An element with only the states that say something, and never with the text of a password. */
export function nodeOf(role: string, name: string, box: Box, facts: Omit<TreeNode, "role" | "name" | "box">): TreeNode {
  const { id, value, enabled, checked, mixed, expanded, focused, selected, secret, row } = facts;
  const hasValue = value !== undefined && WITH_VALUE.has(role) && !secret;
  return {
    role,
    // A menu item's shortcut follows a tab.
    name: (role === "menuitem" ? name.replace(/[\t\b].*/s, "") : name).trim(),
    box,
    enabled,
    ...(id && { id }),
    ...(hasValue && { value: value.replaceAll(/\r\n?/g, "\n") }),
    ...(mixed ? { mixed } : checked !== undefined && { checked }),
    ...(expanded !== undefined && !WITH_POPUP.has(role) && { expanded }),
    ...(focused && { focused }),
    ...(selected && { selected }),
    ...(secret && { secret }),
    ...(row !== undefined && role === "cell" && { row }),
  };
}
