type Misspelt = { rule: string; name: string };

const rules = {
  "policy.unknown_name": ({ rule, name, meant }: Misspelt & { meant?: string }) =>
    `The rule "${rule}" in permissions.deny would deny nothing: there is no group, server or tool ${name}. ${meant ? `Did you mean ${meant}?` : "Name one such as write, browser or shell__run."}`,
  "policy.takes_no_pattern": ({ rule, name }: Misspelt) =>
    `The rule "${rule}" in permissions.deny would deny nothing: ${name} takes no pattern. Write ${name} alone.`,
  "policy.git_takes_no_command": ({ rule, command }: { rule: string; command: string }) =>
    `The rule "${rule}" in permissions.deny would deny nothing: the pattern of the git server is a path or a branch. To deny a command, write shell__run(git ${command}).`,
  "policy.server_not_here": ({ rule, name }: Misspelt) =>
    `The rule "${rule}" in permissions.deny denies nothing here: no server is called ${name}.`,
};

const reasons = {
  "policy.rule_denies": ({ rule }: { rule: string }) => `the rule "${rule}" denies it`,
  "policy.may_not_be_read": ({ name }: { name: string }) => `${name} may not be read`,
  "policy.planning": () => "the user has switched to read-only planning. Describe your plan instead",
};

const calls = {
  "tool.unknown_argument": ({ name, names }: { name: string; names: string[] }) =>
    `There is no argument "${name}". The arguments are: ${names.join(", ") || "none"}.`,
  "tool.bad_arguments": ({ faults, names }: { faults: { key: string; problem: string }[]; names: string[] }) =>
    `${faults.map(({ key, problem }) => `${key || "arguments"}: ${problem}`).join("; ")}. The arguments are: ${names.join(", ") || "none"}.`,
  "tool.did_not_ask": ({ tool }: { tool: string }) =>
    `Refused: the tool ${tool} did not check its permission, so its result is withheld. This is a bug in Deskhand; tell the user.`,
  "tool.question_expired": () => "That question has expired. Make the call again.",
};

export const policy = {
  ...rules,
  ...reasons,
  ...calls,
  "policy.denied": ({ reason }: { reason: string }) => `Refused: ${reason}. Do not try to work around this.`,
  "policy.user_refused": ({ reason }: { reason?: string }) =>
    reason ? `The user refused: ${reason}` : "The user refused this call.",
  "policy.needs_approval": ({ title, rules, allowed }: { title: string; rules: string[]; allowed: string }) => {
    const flags = rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
    const remedy = flags ? ` The user can allow it with ${flags}.` : "";
    const already = allowed ? ` Allowed already: ${allowed}.` : "";
    return `Refused: "${title}" needs approval, and nobody is here to give it.${remedy}${already}`;
  },
};
