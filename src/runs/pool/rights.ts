// What a pool job may do. It asks, and its worker decides.
import type { Setup } from "../../config/load.ts";
import { normalName, parseRule } from "../../policy/rules.ts";
import type { PoolSpec } from "./job.ts";

/**
 * The rules that both sides allow. A pattern can widen a rule, as `write(/etc)` reaches further than `write`, so a job
 * gets the worker's rule that it spelt the same or named without a pattern. Only in `gui` does a pattern always narrow.
 */
export function grantedRules(asked: string[], allowed: string[]): string[] {
  const nameOf = (rule: string) => normalName(parseRule(rule).name);
  const grants = (rule: string): string[] => {
    if (allowed.includes(rule) || (nameOf(rule) === "gui" && allowed.includes("gui"))) return [rule];
    return parseRule(rule).pattern === undefined ? allowed.filter((own) => nameOf(own) === nameOf(rule)) : [];
  };
  return [...new Set(asked.flatMap(grants))];
}

/** The worker's own setup, with its model, secrets, whitelist and denies, and only the granted rules. */
export function setupForJob(setup: Setup, allowed: string[], { allow, deny, action }: PoolSpec): Setup {
  const { config } = setup;
  const asked = action.kind === "prompt" ? action.limits : {};
  const lower = (name: keyof typeof asked) => {
    const both = [config.limits[name], asked[name]].filter((limit) => limit !== undefined);
    return both.length > 0 ? Math.min(...both) : undefined;
  };
  return {
    ...setup,
    config: {
      ...config,
      // A job must not leave another behind on this PC, which `jobs.allow` would give rules that it did not get.
      permissions: { allow: grantedRules(allow, allowed), deny: [...config.permissions.deny, ...deny, "scheduler"] },
      limits: { steps: lower("steps") ?? config.limits.steps, minutes: lower("minutes"), tokens: lower("tokens") },
      // With confirmations off, the desktop would be open to a job that was never given it.
      gui: { ...config.gui, confirm: true },
    },
  };
}
