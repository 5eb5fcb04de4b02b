import { plural } from "../words.ts";

type Offers = { name: string; tools: number; resources: number; prompts: number; era?: "modern" | "legacy" };

export const cli = {
  // Any command
  "cli.warning": ({ reason }: { reason: string }) => `warning: ${reason}`,
  "cli.ignored_arguments": ({ command }: { command: string }) =>
    `"${command}" takes no arguments, and ignores those that were given.`,
  "cli.with_help": ({ fault, help }: { fault: string; help: string }) => `${fault}\n\n${help}`,
  "cli.bad_flag": ({ said }: { said: string; flag: string; kind: "unknown" | "needs_value" | "takes_no_value" }) =>
    said,
  "cli.misplaced_flag": ({ command, flag }: { command: string; flag: string }) =>
    `"${command}" does not take --${flag}.`,
  "cli.flag_needs_flag": ({ flag, other }: { flag: string; other: string }) => `--${flag} goes with --${other}.`,
  "cli.flags_conflict": ({ flag, other }: { flag: string; other: string }) => `Give --${flag} or --${other}, not both.`,
  "cli.bad_value": ({ flag, reason }: { flag: string; reason: string }) => `--${flag}: ${reason}`,
  "cli.bad_choice": ({ flag, choices, given }: { flag: string; choices: string[]; given: string }) =>
    `--${flag} takes ${choices.join(", ")}, not "${given}".`,
  "cli.cannot_write_output": ({ reason }: { reason: string }) =>
    `The output could not be written, and is incomplete (${reason}).`,
  "cli.unexpected": ({ reason, log }: { reason: string; log: string }) =>
    `${reason}\nThis error was not expected. Its stack is in ${log}.`,
  "cli.stopped": () => "Stopped.",
  "cli.missing_argument": ({ command, name }: { command: string; name: string }) => `"${command}" needs ${name}.`,
  "cli.extra_argument": ({ command, word }: { command: string; word: string }) =>
    `"${command}" does not take "${word}".`,
  "cli.no_such_command": ({ command }: { command: string }) => `There is no command "${command}".`,
  "cli.not_positive": ({ flag, given }: { flag: string; given: string }) =>
    `--${flag} takes a number above 0, not "${given}".`,
  "cli.go_on": () => "Go on?",

  // Runs and sessions
  "cli.bad_retries": ({ given, most }: { given: string; most?: number }) =>
    `--retries takes a whole number${most === undefined ? ", 0 or more" : ` from 0 to ${most}`}, not "${given}".`,
  "cli.empty_check": () => "--check is empty. Give a command, or leave the option out.",
  "cli.retries_without_check": () => "--retries counts the failures of a check. Add --check COMMAND, or leave it out.",
  "cli.no_prompt": () => "Say what to do.",
  "cli.input_too_long": ({ megabytes }: { megabytes: number }) =>
    `The piped input is over the limit of ${megabytes} MB. Save it to a file, and name that in the prompt.`,
  "cli.needs_terminal": () =>
    'The interactive session needs a terminal. In a script or a pipe, use: deskhand run "PROMPT"',
  "cli.no_folder": () => "No folder was chosen.",
  "cli.which_folder": () =>
    "Which folder should Deskhand work in? Type or paste its path, or drag it into this window.",
  "cli.folder_prompt": () => "Folder: ",
  "cli.not_a_folder": ({ path }: { path: string }) => `${path} is not a folder.`,
  "cli.press_any_key": () => "Press any key to close this window.",
  "cli.work_takes_no_prompt": () => 'It takes its tasks from the board. Add one with "deskhand task add".',

  // init, trust, licenses and daemon
  "cli.config_exists": ({ path }: { path: string }) =>
    `${path} exists already, and is left as it is. Edit it, or move it away first.`,
  "cli.wrote_config": ({ path }: { path: string }) => `Wrote ${path}.`,
  "cli.nothing_to_trust": () => "Nothing in this project waits for your trust.",
  "cli.settings_from": ({ files }: { files: string[] }) => `From ${files.join(" and ")}:`,
  "cli.trust_them": () => "Trust these settings?",
  "cli.trusted": () => "Trusted.",
  "cli.untrusted_ignored": ({ files }: { files: string[] }) =>
    `settings in ${files.join(" and ")} are ignored until you run "deskhand trust".`,
  "cli.not_packaged": () =>
    "This copy is not the packaged one. Each library has its licence in its folder in node_modules.",
  "cli.trust_needs_terminal": () => 'There is no terminal to ask in. To trust these, run "deskhand trust --yes".',
  "cli.daemon_running": () => 'The background process is already running. "deskhand daemon stop" stops it.',

  // gui and flow
  "cli.word_needs_flag": ({ word }: { word: string }) => `"${word}" needs a flag before it.`,
  "cli.find_word_needs_flag": ({ word }: { word: string }) => `Put --text or --template before "${word}".`,
  "cli.find_what": () => "Give --text or --template.",
  "cli.find_what_in_image": () => "Give --image, and --text or --template.",
  "cli.bad_scale": ({ scale }: { scale: number }) =>
    `--scale takes a factor from 0.25 to 8, such as 1.5 for 150 %, not ${scale}.`,
  "cli.window_off_screen": () => "The window is not on the screen.",
  "cli.bad_template_name": () => "Give the template one name, of letters, digits and dashes.",
  "cli.delay_too_long": ({ seconds }: { seconds: number }) => `--delay takes at most ${seconds} seconds.`,
  "cli.template_exists": ({ path }: { path: string }) => `${path} exists. Choose another name, or add --force.`,
  "cli.one_run": () => "Name one run.",
  "cli.no_desktop_runs": () => "No run has used the desktop yet.",
  "cli.no_such_run": ({ start }: { start: string }) =>
    `There is no run "${start}". List them with: deskhand gui log --list`,
  "cli.ambiguous_run": ({ start, count }: { start: string; count: number }) =>
    `${count} runs begin with "${start}". List them with: deskhand gui log --list`,
  "cli.cannot_write_junit": ({ path, reason }: { path: string; reason: string }) =>
    `--junit: cannot write ${path} (${reason}).`,

  // task
  "cli.task_needs_title": () => "A task needs a title.",
  "cli.one_task": () => "Give one task's id.",
  "cli.restore_needs_ids": () => 'Give the ids to restore. "deskhand task list --deleted" shows them.',
  "cli.search_needs_flag": ({ words }: { words: string }) => `To look for "${words}", use --search or --status.`,
  "cli.nothing_to_change": () => "Say what to change.",
  "cli.ids_or_session": () => "Give either task ids or --session ID.",
  "cli.bad_format": ({ given }: { given: string }) => `"${given}" is not a format. Use --format json, csv or markdown.`,
  "cli.one_tag": () => "Filter by one --tag at a time.",

  // job
  "cli.one_job": () => "Name one job, such as job_12.",
  "cli.bad_job_status": ({ statuses }: { statuses: string[] }) => `--status takes one of ${statuses.join(", ")}.`,
  "cli.model_needs_no_key": () => "This model needs no key.",
  "cli.reminder_has_no_log": ({ id }: { id: string }) => `${id} has no log: it is a reminder.`,
  "cli.job_has_not_run": ({ id }: { id: string }) => `${id} has no log: it has not run.`,
  "cli.only_person_confirms": () =>
    "Refused: only a person can confirm a flow. Ask the user, or use the scheduler's tools, which do.",
  "cli.only_person_allows": ({ rules }: { rules: string[] }) =>
    `Refused: only a person can let a job use ${rules.join(", ")}. Ask the user, or use the scheduler's tools, which do.`,
  "cli.one_kind_of_job": ({ kind, other }: { kind: string; other: string }) =>
    `A job is one thing: give --${kind} or --${other}, not both.`,
  "cli.job_what_and_when": () => "Say what to do, and when.",
  "cli.bad_job": ({ faults }: { faults: { field: string; reason: string }[] }) =>
    faults.map(({ field, reason }) => `${field}: ${reason}`).join("\n"),
  "cli.bad_duration": ({ flag, given }: { flag: string; given: string }) =>
    `--${flag} takes seconds, or a time such as 90m, not "${given}".`,

  // mcp and serve
  "cli.not_built_in": ({ name }: { name: string }) => `There is no built-in server "${name}".`,
  "cli.add_what": () => "Give a name with a command or a URL, or else --from FILE.",
  "cli.bad_pair": ({ flag, separator }: { flag: string; separator: string }) =>
    `--${flag} takes NAME${separator}VALUE.`,
  "cli.env_needs_command": () => "--env goes with a command.",
  "cli.header_needs_url": () => "--header and --bearer-token-env go with a URL.",
  "cli.url_with_arguments": () => "A URL takes no arguments.",
  "cli.no_such_entry": ({ name, names }: { name: string; names: string[] }) =>
    `There is no entry "${name}". There are: ${names.join(", ") || "none"}.`,
  "cli.pasted_with_settings": () => "A pasted entry takes no further settings.",
  "cli.no_servers": () => "That holds no MCP servers.",
  "cli.server_exists": ({ file, name }: { file: string; name: string }) =>
    `${file} already has a server "${name}". Add --replace to overwrite it.`,
  "cli.remove_built_in": ({ name }: { name: string }) =>
    `${name} is built in. To switch it off, add ${name} to permissions.deny.`,
  "cli.server_not_in_files": ({
    name,
    files,
    hasSharedFile,
  }: {
    name: string;
    files: string[];
    hasSharedFile: boolean;
  }) =>
    `There is no server "${name}" in ${files.join(" or ")}.${hasSharedFile ? " Other hosts share .mcp.json, so edit that one by hand." : ""}`,
  "cli.no_such_server": ({ name, names }: { name: string; names: string[] }) =>
    `There is no server "${name}". There are: ${names.join(", ")}.`,
  "cli.servers_added": ({ names, file }: { names: string[]; file: string }) =>
    `Added ${names.join(", ")} to ${file}. Check with: deskhand mcp list`,
  "cli.server_removed": ({ name, file }: { name: string; file: string }) => `Removed ${name} from ${file}.`,
  "cli.server_is_down": ({ name, reason }: { name: string; reason: string }) => `${name}: failed: ${reason}`,
  "cli.server_is_up": ({ name, tools, resources, prompts, era }: Offers) => {
    const counts = [
      plural(tools, "tool"),
      resources > 0 && plural(resources, "resource"),
      prompts > 0 && plural(prompts, "prompt"),
    ];
    return `${name}: ok, ${counts.filter(Boolean).join(", ")} (${era ? `${era} era` : "built in"})`;
  },
  "cli.server_resource": ({ uri }: { uri: string }) => `resource ${uri}`,
  "cli.server_prompt": ({ name }: { name: string }) => `prompt ${name}`,
  "cli.image_in_result": ({ type }: { type: string }) => `[${type}; --json prints its data]`,
  "cli.bad_json_argument": ({ name = "The argument", reason }: { name?: string; reason: string }) =>
    `${name} is not valid JSON: ${reason}. Arguments can also be given as NAME=VALUE.`,
  "cli.not_a_pair": ({ word }: { word: string }) => `"${word}" is not NAME=VALUE.`,
  "cli.call_denied": ({ reason }: { reason: string }) => `Refused: ${reason}.`,
  "cli.no_such_tool": ({ tool, tools }: { tool: string; tools: string[] }) =>
    `it has no tool "${tool}". It has: ${tools.join(", ")}`,
  "cli.server_failed": ({ server, reason }: { server: string; reason: string }) => `${server}: ${reason}`,
};
