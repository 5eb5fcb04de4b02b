import { Failure } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { type Access, decide, type Policy } from "./decide.ts";
import type { Answer, Approval } from "./question.ts";
import { rulesFor } from "./rules.ts";

/** The call did not run, because of a rule or the user's answer. */
export class Refused extends Failure {
  /** Where nobody could be asked: the rules that would have allowed it. */
  needs: string[] = [];

  /** As in `throw new Refused(code, data).needing(rules)`. */
  needing(rules: string[]): this {
    this.needs = rules;
    return this;
  }
}

export interface Request extends Access {
  /** What the user is shown. It is called only when somebody is asked. */
  describe(): Pick<Approval, "title" | "preview" | "format">;
  /** Ask even where a rule allows it. The answer counts for this call alone. */
  alwaysAsk?: boolean;
}

/** Throws `Refused` where no answer could allow this. It asks nobody. */
export function refuseIfDenied(access: Access, policy: Policy): void {
  const decision = decide(access, policy);
  if (decision.verdict === "deny") throw new Refused("policy.denied", { reason: decision.reason });
}

/** Git is asked at each write, since a command may have changed its config a moment ago. */
async function withGitHooks(policy: Policy, { group, subjects = [] }: Access): Promise<Policy> {
  const paths = subjects.flatMap((subject) => (subject.kind === "path" ? subject.path : []));
  if (group === "read" || paths.length === 0) return policy;
  const { filesRunByGit } = await import("./git-hooks.ts");
  return { ...policy, isRunByGit: await filesRunByGit(policy.project, paths) };
}

/** Returns when the call may run, and throws `Refused` with a message for the model when it may not. */
export async function authorize(
  request: Request,
  policy: Policy,
  ask: (approval: Approval) => Promise<Answer>,
): Promise<void> {
  const decision = decide(request, await withGitHooks(policy, request));
  if (decision.verdict === "deny") throw new Refused("policy.denied", { reason: decision.reason });
  if (decision.verdict === "allow" && !request.alwaysAsk) return;
  const { rules = [], proposed } = decision.verdict === "ask" && !request.alwaysAsk ? decision : {};
  const approval: Approval = { kind: "approval", ...request.describe(), rules, ...(proposed && { proposed }) };
  const answer = await ask(approval);
  if (answer.action === "accept") return;
  if (answer.action === "decline") throw new Refused("policy.user_refused", { reason: answer.reason });
  const given = rulesFor(policy.permissions.allow, request).map(({ text }) => text);
  const allowed = oneLine(given.join(", "), 500);
  throw new Refused("policy.needs_approval", { request: approval.title, rules, allowed }).needing(rules);
}
