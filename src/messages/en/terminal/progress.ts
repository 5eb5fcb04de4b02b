import { plural } from "../../words.ts";

export const progress = {
  // The lines of a run with nobody there
  "terminal.thinking": () => "thinking: ",
  "terminal.call_failed": ({ reason }: { reason: string }) => `failed: ${reason}`,
  "terminal.call_ended": ({ name, summary }: { name: string; summary: string }) => `${name}: ${summary}`,
  "terminal.retry": ({ attempt, seconds, reason }: { attempt: number; seconds: number; reason: string }) =>
    `retry ${attempt} in ${seconds} s: ${reason}`,
  "terminal.check_ran": ({ passed, command }: { passed: boolean; command: string }) =>
    `check ${passed ? "passed" : "failed"}: ${command}`,
  "terminal.run_compacted": ({ before, after }: { before: number; after: number }) =>
    `Compacted from ${before} to ${after} tokens.`,
  "terminal.run_totals": ({
    steps,
    input,
    cached,
    output,
    session,
  }: {
    steps: number;
    input: number;
    cached: number;
    output: number;
    session: string;
  }) => `${plural(steps, "step")}, ${input} tokens in (${cached} cached), ${output} out. Session ${session}.`,
  "terminal.no_input": ({ seconds }: { seconds: number }) =>
    `nothing came on standard input for ${seconds} s, so it is ignored.`,
};
