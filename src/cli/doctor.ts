import { sentence } from "../messages/index.ts";
import { EXIT } from "../platform/errors.ts";
import type { Finding } from "../platform/finding.ts";
import { printable } from "../platform/text.ts";
import { defineCommand, type Input, Misuse, toggle, valued } from "./command.ts";
import { examine } from "./doctor/examine.ts";
import { configOption, jsonOption, modelOptions } from "./options.ts";
import { setupFromFlags } from "./setup.ts";

const LABELS = { ok: "ok", warn: "warn", fail: "FAIL" };
const NAME_WIDTH = 18;

const flags = {
  "self-test": toggle(sentence("self_test.flag")),
  out: valued("FILE", sentence("self_test.out_flag")),
  ...modelOptions,
  ...configOption,
  ...jsonOption,
};

export const command = defineCommand({
  details: `Checks the config too, and says how to mend what fails.
It starts each server once and has the model make a tool call in each mode.`,
  flags,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  if (values["self-test"]) {
    return (await import("../self-test/command.ts")).runSelfTest(await setupFromFlags(values), values);
  }
  if (values.out !== undefined) throw new Misuse("self_test.out_alone");
  const findings: Finding[] = [];
  for await (const finding of examine(() => setupFromFlags(values))) {
    findings.push(finding);
    if (!values.json) console.log(describe(finding));
  }
  const failed = findings.filter(({ status }) => status === "fail").map(({ name }) => name);
  if (values.json) console.log(JSON.stringify(findings));
  else console.log(failed.length > 0 ? printable(`\nFailed: ${failed.join(", ")}.`) : "\nDeskhand is ready.");
  return failed.length > 0 ? EXIT.failed : EXIT.done;
}

function describe({ name, status, detail, fix }: Finding): string {
  const head = `${LABELS[status].padEnd(6)}${name.padEnd(NAME_WIDTH)} `;
  const body = [detail, fix && `Fix: ${fix}`].filter(Boolean).join("\n");
  return printable(head + body.replaceAll("\n", `\n${" ".repeat(NAME_WIDTH + 7)}`));
}
