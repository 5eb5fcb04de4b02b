const HINTS = {
  syntax: "Check the indentation, and put a value that holds : # * or [ in single quotes.",
  tab: "Indent with spaces.",
  duplicate: "Merge the two into one.",
  backslash: "Put a Windows path in single quotes, or write it with forward slashes.",
  two_documents: "Remove the --- line.",
  wide_colon: "Write a plain colon and a space, not the full-width ：",
  wide_characters: "Retype the full-width characters or curly quotes as plain ones.",
  odd_space: "Retype the non-breaking or full-width space as a plain one.",
  code_fence: "Remove the ``` lines around it.",
  quoted: "Remove the quotes.",
};

/** What to do about a fault in a YAML file. */
export type Hint = keyof typeof HINTS;

/** The facts of a zod issue, from which another language makes its own sentence. */
export interface BrokenRule {
  code: string;
  expected?: string;
  /** The kind of value that is too small or too big, such as `number` or `array`. */
  origin?: string;
  bound?: string;
  inclusive?: boolean;
  values?: unknown[];
  format?: string;
  keys?: string[];
}

export const config = {
  "config.missing": ({ path }: { path: string }) => `The config file ${path} does not exist.`,
  "config.no_file": ({ path }: { path: string }) => `There is no file ${path}.`,
  "config.unreadable": ({ path, cause }: { path: string; cause: string }) => `${path} cannot be read: ${cause}`,
  "config.too_large": ({ path, megabytes }: { path: string; megabytes: number }) =>
    `${path} is over the limit of ${megabytes} MB. Is it the right file?`,

  "config.bad_yaml": ({ where, cause, hint }: { where: string; cause: string; hint: Hint }) =>
    `${where}: ${cause}. ${HINTS[hint]}`,
  "config.invalid": ({ faults }: { faults: string[] }) => faults.join("\n"),
  "config.bad_value": ({ where, key, problem, hint }: { where: string; key: string; problem: string; hint?: Hint }) =>
    `${where}: ${key || "the file"}: ${problem}${hint ? `. ${HINTS[hint]}` : ""}`,

  "config.bad_json": ({ source, cause, hasWideMarks }: { source: string; cause: string; hasWideMarks: boolean }) =>
    `${source} is not valid JSON: ${cause}. ${hasWideMarks ? "Use plain quotes, colons and commas." : "In a Windows path, write each \\ twice."}`,
  "config.pasted_entry": () => "The entry",
  "config.entry_without_name": ({ source }: { source: string }) =>
    `${source} is one entry with no name. Give it a name.`,
  "config.no_entries": ({ source }: { source: string }) => `${source} should hold {"mcpServers": {"NAME": {…}}}.`,
  "config.bad_entry": ({ key, problem }: { key: string; problem: string }) => `${key}: ${problem}`,

  "config.unknown_language": ({ given, known }: { given: string; known: string[] }) =>
    `warning: DESKHAND_LANG is ${JSON.stringify(given)}, and is ignored. Set it to auto, ${known.join(" or ")}.`,
  "config.schema_says": ({ said }: { said: string; rule: BrokenRule }) => said,

  // A schema gives these as the `problem` of a value, where zod's own words would not say what to write.
  "config.misspelt_key": ({ guess }: { guess: string }) => `unknown key. Did you mean "${guess}"?`,
  "config.unknown_key": ({ known }: { known: string[] }) => `unknown key. The keys here are: ${known.join(", ")}`,
  "config.expected_version": () => "this Deskhand reads version 1; update Deskhand",
  "config.expected_address": () => "expected an address such as http://localhost:8080/v1",
  "config.expected_key_variable": () => "expected the name of an environment variable, not the key",
  "config.expected_token_variable": () => "expected the name of an environment variable, not the token",
  "config.expected_rule": () => "expected a rule such as write, git, files__edit or shell__run(npm test *)",
  "config.expected_text": () => "expected text",
  "config.expected_oauth": () =>
    "expected false, or a table of clientId, clientSecret, privateKeyFile, clientMetadataUrl, callbackPort (a number), scopes and grant (authorization_code or client_credentials)",
  "config.expected_command_or_url": () => "expected either a command or a url",
  "config.expected_encoding": () => "expected an encoding such as gb18030, big5, shift_jis, euc-kr or windows-1252",
  "config.expected_matcher": () => "expected a regular expression, such as files__edit|files__write",
};
