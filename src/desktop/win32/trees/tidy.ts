// What can be settled only once a window's nodes are all there. It serves both readers.
import { overlapOf } from "../../boxes.ts";
import type { TreeNode } from "../../types.ts";

/** The role of a table's heading while it is not known whether a column or a row has it. */
export const HEADING = "heading";
const NEED_NAMES = new Set(["text", "group", "image", "menuitem"]);
const HOLDERS = new Set(["table", "list", "tree"]);

export function tidied(nodes: TreeNode[]): TreeNode[] {
  return withTables(withoutInnerFields(nodes)).filter(({ role, name }) => name || !NEED_NAMES.has(role));
}

/** A combo box and the text field inside it are one control to a person. */
function withoutInnerFields(nodes: TreeNode[]): TreeNode[] {
  const kept: TreeNode[] = [];
  for (const node of nodes) {
    const inner = node.role === "textbox" || node.role === "combobox";
    const combo = inner && kept.find(({ role, box }) => role === "combobox" && overlapOf(box, node.box));
    if (!combo) kept.push(node);
    else {
      Object.assign(combo, node.focused && { focused: true }, node.value && { value: node.value });
      if (node.role === "textbox") combo.editable = true;
    }
  }
  return kept;
}

function withTables(nodes: TreeNode[]): TreeNode[] {
  const holders = nodes.filter(({ role }) => HOLDERS.has(role));
  const holderOf = ({ box }: TreeNode) => holders.findLast((holder) => overlapOf(holder.box, box));
  const cellsOf = Map.groupBy(
    nodes.filter(({ role }) => role === "cell"),
    holderOf,
  );
  // Some grids name a cell by its place, as in "Total Row 0", and keep its text in its value. Others have only the name.
  const withTextInValues = new Set(
    [...cellsOf].flatMap(([holder, cells]) =>
      cells.some(({ name, value }) => value && value !== name) ? [holder] : [],
    ),
  );
  return nodes.map((node) => {
    if (node.role === HEADING) return { ...node, role: roleOfHeading(node, cellsOf.get(holderOf(node)) ?? []) };
    if (node.role === "list" && cellsOf.has(node)) return { ...node, role: "table" };
    if (node.role !== "cell") return node;
    const { value = "", ...cell } = node;
    return withTextInValues.has(holderOf(node)) ? { ...cell, name: value } : cell;
  });
}

/** A row's heading stands left of all cells, and level with one. */
function roleOfHeading({ box }: TreeNode, cells: TreeNode[]): string {
  const isLeft = cells.every((cell) => cell.box.x > box.x + box.width / 2);
  const middle = box.y + box.height / 2;
  const isLevel = cells.some((cell) => cell.box.y <= middle && middle < cell.box.y + cell.box.height);
  return isLeft && isLevel ? "rowheader" : "columnheader";
}
