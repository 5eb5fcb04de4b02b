import { quoteAll } from "./phrases.ts";

/** What an accessibility tree could not tell. */
export const readers = {
  "gui.tree_partial": () => "partial: its tree is too slow or too large, so the rest is read from pixels",
  "gui.table_partial": () =>
    "The window's tree was read only in part, so rows of the table could be missed. Make the window smaller, or read single cells.",
  "gui.no_ids": () => "No control here has an automation id. Only Windows programs that offer UI Automation give them.",
  "gui.no_such_id": ({ misses }: { misses: string[] }) =>
    `No control here has that automation id.${misses.length > 0 ? ` The closest: ${quoteAll(misses)}.` : ""}`,
};
