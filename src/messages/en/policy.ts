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

export const policy = {
  ...rules,
  ...reasons,
  "policy.denied": ({ reason }: { reason: string }) => `Refused: ${reason}. Do not try to work around this.`,
  "policy.user_refused": ({ reason }: { reason?: string }) =>
    reason ? `The user refused: ${reason}` : "The user refused this call.",
  "policy.needs_approval": ({ request, rules, allowed }: { request: string; rules: string[]; allowed: string }) => {
    const flags = rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
    const remedy = flags ? ` The user can allow it with ${flags}.` : "";
    const already = allowed ? ` Allowed already: ${allowed}.` : "";
    return `Refused: "${request}" needs approval, and nobody is here to give it.${remedy}${already}`;
  },
};
