import { problemWith } from "../config/problem.ts";
import { ruleSchema } from "../config/rule.ts";
import { t } from "../messages/telling.ts";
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
      title: t("terminal.approve", { title }),
      note: rules.length > 0 ? t("terminal.always_allows", { rules }) : undefined,
      options: [
        { label: t("terminal.yes_once"), value: "once", means: true },
        ...(lasting
          ? [{ label: lasting, value: "always" as const }]
          : ifRules({ label: t("terminal.yes_always"), value: "always" })),
        { label: t("terminal.no_and_why"), value: "no", means: false },
        ...ifRules({ label: t("terminal.yes_for_session"), value: "session" }),
        ...ifRules({ label: t("terminal.edit_rule"), value: "edit" }),
      ],
    });
    if (choice === undefined) return { action: "cancel" };
    if (choice === "once") return { action: "accept" };
    if (choice === "no") {
      const reason = await ask(screen, { title: t("terminal.what_instead"), signal });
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
      title: pattern === undefined ? t("terminal.the_rule") : t("terminal.rule_pattern", { name }),
      note: t("terminal.about_rule"),
      initial: pattern ?? rule,
      // Full-width marks that the command itself has must stay.
      ascii: /^[ -~]*$/.test(rule),
      check: (typed) => (typed ? problemWith(ruleSchema, whole(typed)) : undefined),
      signal,
    });
    if (text === undefined) return rules;
    if (text) kept.push(whole(text));
  }
  return kept;
}
