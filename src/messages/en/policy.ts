export const policy = {
  "policy.user_refused": ({ reason }: { reason?: string }) =>
    reason ? `The user refused: ${reason}` : "The user refused this call.",
  "policy.needs_approval": ({ title, rules, allowed }: { title: string; rules: string[]; allowed: string }) => {
    const flags = rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
    const remedy = flags ? ` The user can allow it with ${flags}.` : "";
    const already = allowed ? ` Allowed already: ${allowed}.` : "";
    return `Refused: "${title}" needs approval, and nobody is here to give it.${remedy}${already}`;
  },
};
