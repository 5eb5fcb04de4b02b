// The names that models learned from other agents, for tools that Deskhand has too.
import { closest, distance } from "fastest-levenshtein";

const OTHER_NAMES: Record<string, string> = {
  shell__run:
    "bash sh shell run exec execute terminal cmd powershell command run_command run_shell run_shell_command " +
    "shell_command execute_command exec_command execute_bash run_terminal_cmd run_terminal_command run_in_terminal",
  files__read: "read read_file read_text_file view view_file open_file cat file_read",
  files__write: "write write_file write_to_file create create_file save_file file_write",
  files__edit:
    "edit edit_file replace str_replace replace_in_file replace_string_in_file search_replace search_and_replace " +
    "string_replace file_edit multi_edit",
  files__list: "list ls dir list_dir list_directory list_files glob find find_files file_search",
  files__search: "search grep rg ripgrep grep_search search_files search_file_content search_code",
  files__move: "move mv rename move_file rename_file",
  files__delete: "delete rm remove delete_file remove_file",
  browser__fetch: "web_fetch fetch_url",
};

/** What to use in place of a tool that has no twin here. */
const BY_PURPOSE: [RegExp, string][] = [
  [/patch|diff|multi.?edit|insert|append/i, "Change a file with files__edit."],
  [/todo|plan/i, 'Keep a plan on the board, with the tools of the server "kanban".'],
  [/web|fetch|url|browse|http/i, 'For a web page, call load_tools with the server "browser".'],
  [/screen|click|mouse|computer|window/i, 'For the desktop, call load_tools with the server "gui".'],
  [/python|code|test|script/i, "Run programs with shell__run."],
  [/finish|final|complet|done|submit|respond|answer|ask/i, "To answer the user, reply without a call."],
];

/** Without letter case and separators, so that `ReadFile`, `read_file` and `read-file` are one. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

const OURS = new Map(
  Object.entries(OTHER_NAMES).flatMap(([ours, others]) => others.split(" ").map((other) => [plainName(other), ours])),
);

/** The tool that a name plainly means, if there is one. `known` has every tool's real name. */
export function toolMeant(written: string, known: readonly string[]): string | undefined {
  if (known.includes(written)) return written;
  const name = plainName(written.replace(/^(functions|tools?|default_api)[.:]|:\d+$/g, ""));
  const only = (matches: string[]): string | undefined => (matches.length === 1 ? matches[0] : undefined);
  const ours = OURS.get(name);
  return (
    only(known.filter((tool) => plainName(tool) === name)) ??
    (ours && known.includes(ours) ? ours : undefined) ??
    only(known.filter((tool) => plainName(tool.slice(tool.indexOf("__") + 1)) === name))
  );
}

/** What to tell a model that called a tool which is not there. */
export function toolHint(written: string, offered: readonly string[]): string {
  const whole = offered.filter((tool) => tool.endsWith(`__${written}`));
  if (whole.length > 0) return `Did you mean ${whole.join(" or ")}?`;
  const near = offered.length > 0 ? closest(written, offered) : "";
  if (near && distance(written, near) <= Math.max(2, written.length / 4)) return `Did you mean ${near}?`;
  return BY_PURPOSE.find(([words]) => words.test(written))?.[1] ?? `The tools are: ${offered.join(", ")}.`;
}
