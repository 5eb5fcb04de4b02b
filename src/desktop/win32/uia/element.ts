// An element as UI Automation describes it, and the same in the terms that all toolkits share.
import type { Box } from "../../../platform/pixels.ts";
import type { TreeNode } from "../../types.ts";
import { nodeOf } from "../trees/node.ts";
import { HEADING } from "../trees/tidy.ts";
import { UIA_CONTROL_TYPES as TYPE, UIA_ENUMS } from "./ids.ts";

/** A property that the element does not have is undefined. */
export interface UiaElement {
  type?: number;
  name?: string;
  id?: string;
  box?: Box;
  /** Out of view, or in a dialog or popup, which is read as a window of its own. */
  isElsewhere?: boolean;
  isEnabled?: boolean;
  hasFocus?: boolean;
  isPassword?: boolean;
  isReadOnly?: boolean;
  isSelected?: boolean;
  value?: string;
  rangeValue?: number;
  toggleState?: number;
  expandState?: number;
  /** In a grid, from 0. */
  row?: number;
  /** Asks the program. Undefined if it does not tell. */
  children(): UiaElement[] | undefined;
}

/** The other types only arrange things. */
const ROLES: Record<number, string> = {
  [TYPE.UIA_ButtonControlTypeId]: "button",
  [TYPE.UIA_CheckBoxControlTypeId]: "checkbox",
  [TYPE.UIA_ComboBoxControlTypeId]: "combobox",
  [TYPE.UIA_DataGridControlTypeId]: "table",
  [TYPE.UIA_DataItemControlTypeId]: "cell",
  [TYPE.UIA_DocumentControlTypeId]: "document",
  [TYPE.UIA_EditControlTypeId]: "textbox",
  [TYPE.UIA_GroupControlTypeId]: "group",
  [TYPE.UIA_HeaderControlTypeId]: HEADING,
  [TYPE.UIA_HeaderItemControlTypeId]: HEADING,
  [TYPE.UIA_HyperlinkControlTypeId]: "link",
  [TYPE.UIA_ImageControlTypeId]: "image",
  [TYPE.UIA_ListControlTypeId]: "list",
  [TYPE.UIA_ListItemControlTypeId]: "listitem",
  [TYPE.UIA_MenuItemControlTypeId]: "menuitem",
  [TYPE.UIA_ProgressBarControlTypeId]: "progressbar",
  [TYPE.UIA_RadioButtonControlTypeId]: "radio",
  [TYPE.UIA_SliderControlTypeId]: "slider",
  [TYPE.UIA_SpinnerControlTypeId]: "spinbutton",
  [TYPE.UIA_SplitButtonControlTypeId]: "button",
  [TYPE.UIA_TabItemControlTypeId]: "tab",
  [TYPE.UIA_TableControlTypeId]: "table",
  [TYPE.UIA_TextControlTypeId]: "text",
  [TYPE.UIA_ToolTipControlTypeId]: "text",
  [TYPE.UIA_TreeControlTypeId]: "tree",
  [TYPE.UIA_TreeItemControlTypeId]: "treeitem",
};

export function roleOf({ type = 0, isReadOnly, isPassword, row }: UiaElement): string | undefined {
  const role = ROLES[type];
  if (isPassword) return "textbox";
  // A grid's cell has the type of what it holds, or none. A list of icons is a grid too, but its items stay items.
  if (row !== undefined && (role === undefined || role === "text" || role === "textbox")) return "cell";
  // An editor's page is a document too. A browser's is read-only.
  return role === "document" && isReadOnly === false ? "textbox" : role;
}

export function nodeFrom(element: UiaElement, role: string, box: Box): TreeNode {
  const { toggleState, expandState, isSelected } = element;
  const isToggled = toggleState === undefined ? undefined : toggleState === UIA_ENUMS.ToggleState_On;
  const isExpandable = expandState !== undefined && expandState !== UIA_ENUMS.ExpandCollapseState_LeafNode;
  return nodeOf(role, element.name ?? "", box, {
    id: element.id,
    value: element.value || (element.rangeValue?.toString() ?? element.value),
    enabled: element.isEnabled ?? true,
    checked: role === "radio" ? (isSelected ?? isToggled) : isToggled,
    mixed: toggleState === UIA_ENUMS.ToggleState_Indeterminate,
    expanded: isExpandable ? expandState !== UIA_ENUMS.ExpandCollapseState_Collapsed : undefined,
    focused: element.hasFocus,
    selected: role !== "radio" && isSelected,
    secret: element.isPassword,
    row: element.row,
  });
}
