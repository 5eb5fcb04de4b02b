import type { Attempt } from "./attempt.ts";

/** One line of results.jsonl. */
export interface Result extends Attempt {
  version: 1;
  model: string;
  agent: string;
  set: string;
  task: string;
  aside: boolean;
  run: number;
}

export function resultLine({
  agent,
  task,
  passed,
  kind,
  fault,
  steps,
  seconds,
  tokensIn,
  tokensCached,
  tokensOut,
}: Result): string {
  const cost = `${steps} steps, ${seconds} s, ${tokensIn} tokens in (${tokensCached} cached), ${tokensOut} out`;
  return `${agent}, ${task}: ${passed ? "passed" : `FAILED, ${kind}: ${JSON.stringify(fault)}`} (${cost})`;
}

/** A Markdown table, with a row for each model, agent and set. Costs are means over its attempts. */
export function table(results: Result[]): string {
  const groups = Map.groupBy(results, ({ model, agent, set }) => `${model} | ${agent} | ${set}`);
  const rows = [...groups].sort().map(([label, group]) => {
    const mean = (field: string, digits = 0): string =>
      (group.reduce((sum, result) => sum + result[field], 0) / group.length).toFixed(digits);
    const failed = group.filter(({ passed }) => !passed);
    const falseSuccesses = failed.filter(({ claimedSuccess }) => claimedSuccess);
    const kinds = [...Map.groupBy(failed, ({ kind }) => kind)].map(([kind, { length }]) => `${length} ${kind}`);
    return [
      label,
      `${group.length - failed.length} of ${group.length}`,
      `${falseSuccesses.length} (${falseSuccesses.filter(({ hadCheck }) => hadCheck).length})`,
      mean("steps", 1),
      `${mean("tokensIn")} (${mean("tokensCached")})`,
      mean("tokensOut"),
      mean("seconds"),
      kinds.join(", "),
    ].join(" | ");
  });
  const head =
    "Model | Agent | Set | Passed | False successes (with a check) | Steps | Tokens in (cached) | Out | Seconds | Failures";
  return [head, head.replace(/[^|]+/g, " - ").trim(), ...rows].map((row) => `| ${row} |`).join("\n");
}
