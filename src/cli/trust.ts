import { loadSetup } from "../config/load.ts";
import { trust } from "../config/trust.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";
import { defineCommand, type Input, toggle } from "./command.ts";
import { confirm } from "./confirm.ts";

const flags = { yes: { ...toggle("trust --yes"), short: "y" } };

export const command = defineCommand({
  details: "trust: details",
  flags,
  ignoresPositionals: true,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  const { home, project, untrusted } = await loadSetup();
  if (!untrusted) {
    console.log("Nothing in this project waits for your trust.");
    return EXIT.done;
  }
  console.log(printable(`From ${untrusted.files.join(" and ")}:\n\n${untrusted.settings}`));
  if (!values.yes && !(await agrees())) return EXIT.failed;
  trust(home, project, untrusted);
  console.log("Trusted.");
  return EXIT.done;
}

async function agrees(): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UsageError("cli.trust_needs_terminal");
  return confirm("Trust these settings?", { output: process.stdout });
}
