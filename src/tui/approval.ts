import { ruleSchema } from "../config/rule.ts";
import type { Answer, Approval } from "../policy/question.ts";
import { parseRule } from "../policy/rules.ts";
import { ask, choose, type Dialog, type Option } from "./dialogs.ts";
import type { Screen } from "./screen.ts";

type Choice = "once" | "always" | "no" | "session" | "edit";

/** Asks for leave, and gives `cancel` for Esc. The rules that "always" keeps are shown, and can be edited first. */
export async function approve(
  screen: Screen,
  approval: Approval,
  asking: Pick<Dialog, "signal" | "guard">,
): Promise<Answer> {
  const { title, lasting } = approval;
  const { signal } = asking;
  let rules = approval.proposed ?? approval.rules;
  const ifRules = (option: Option<Choice>): Option<Choice>[] => (rules.length > 0 ? [option] : []);
  for (let guard = asking.guard; ; guard = undefined) {
    const choice = await choose<Choice>(screen, {
      signal,
      guard,
      title: `${title}?`,
      note: rules.length > 0 ? `"Always" allows ${rules.join(", ")}` : undefined,
      options: [
        { label: "Yes, once", value: "once" },
        ...(lasting
          ? [{ label: lasting, value: "always" as const }]
          : ifRules({ label: "Yes, always in this project", value: "always" })),
        { label: "No, and say why", value: "no" },
        ...ifRules({ label: "Yes, for this session", value: "session" }),
        ...ifRules({ label: "Edit the rule first", value: "edit" }),
      ],
    });
    if (choice === undefined) return { action: "cancel" };
    if (choice === "once") return { action: "accept" };
    if (choice === "no") {
      const reason = await ask(screen, { title: "What should the model do instead? (optional)", signal });
      return { action: "decline", reason: reason || undefined };
    }
    if (choice !== "edit") return { action: "accept", always: true, rules, forSession: choice === "session" };
    rules = await edited(screen, rules, signal);
  }
}

/** Only the pattern is edited, where a rule has one. An emptied rule is dropped, and Esc keeps them all. */
async function edited(screen: Screen, rules: string[], signal?: AbortSignal): Promise<string[]> {
  const kept: string[] = [];
  for (const rule of rules) {
    const { name, pattern } = parseRule(rule);
    const whole = (text: string): string => (pattern === undefined ? text : `${name}(${text})`);
    const text = await ask(screen, {
      title: pattern === undefined ? "The rule" : `What ${name} is allowed`,
      note: "* is any text. Leave it empty to keep no rule.",
      initial: pattern ?? rule,
      check: (typed) => (typed ? ruleSchema.safeParse(whole(typed)).error?.issues[0]?.message : undefined),
      signal,
    });
    if (text === undefined) return rules;
    if (text) kept.push(whole(text));
  }
  return kept;
}
