/** The `problem` of an action's arguments, in a tool's call or a flow's step. */
export const argumentProblems = {
  "gui.expected_cell": () => "a cell is an address such as B7",
  "gui.expected_target": ({ keys }: { keys: readonly string[] }) => `name a target with one of: ${keys.join(", ")}`,
  "gui.expected_one_locator": ({ keys }: { keys: string[] }) => `give only one of ${keys.join(" and ")}`,
  "gui.column_without_row": () => "column goes with row",
  "gui.cell_and_row": () => "give either cell, or row and column",
  "gui.cell_and_locator": ({ key }: { key: string }) => `a cell takes no ${key}`,
  "gui.expected_one_condition": () => "a condition is exactly one of: a target, window, file, gone, change",
  "gui.contains_without_file": () => "contains goes with file",
  "gui.point_as_condition": () => "a point is always there, so it is no condition",
  "gui.change_gone": () => "a change cannot be gone",
  "gui.expected_text_or_secret": () => "give either text or secret",
  "gui.expected_value_or_checked": () => "give either value or checked",
  "gui.expected_drag_end": () => "drag, and only drag, takes to",
  "gui.expected_scroll_way": () => "scroll takes down or right",
};
