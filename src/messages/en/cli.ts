export const cli = {
  "cli.with_help": ({ fault, help }: { fault: string; help: string }) => `${fault}\n\n${help}`,
  "cli.bad_flag": ({ reason }: { reason: string }) => reason,
  "cli.missing_argument": ({ command, name }: { command: string; name: string }) => `"${command}" needs ${name}.`,
  "cli.extra_argument": ({ command, word }: { command: string; word: string }) =>
    `"${command}" does not take "${word}".`,
  "cli.no_such_command": ({ command }: { command: string }) => `There is no command "${command}".`,
  "cli.not_positive": ({ flag, given }: { flag: string; given: string }) =>
    `--${flag} takes a number above 0, not "${given}".`,
  "cli.bad_retries": ({ given, most }: { given: string; most?: number }) =>
    `--retries takes a whole number${most === undefined ? ", 0 or more" : ` from 0 to ${most}`}, not "${given}".`,
  "cli.empty_check": () => "--check is empty. Give a command, or leave the option out.",
  "cli.retries_without_check": () => "--retries counts the failures of a check. Add --check COMMAND, or leave it out.",
  "cli.no_prompt": () => "Say what to do.",
  "cli.input_too_long": ({ megabytes }: { megabytes: number }) =>
    `The piped input is over the limit of ${megabytes} MB. Save it to a file, and name that in the prompt.`,
};
