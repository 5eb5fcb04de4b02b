import { loadSetup } from "../config/load.ts";
import { trust } from "../config/trust.ts";
import { sentence } from "../messages/index.ts";
import { onStdout } from "../messages/telling.ts";
import { EXIT, UsageError } from "../platform/errors.ts";
import { printable } from "../platform/text.ts";
import { defineCommand, type Input, toggle } from "./command.ts";
import { confirm } from "./confirm.ts";
import { print } from "./print.ts";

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
    print(sentence("cli.nothing_to_trust"));
    return EXIT.done;
  }
  console.log(printable(`${onStdout("cli.settings_from", { files: untrusted.files })}\n\n${untrusted.settings}`));
  if (!values.yes && !(await agrees())) return EXIT.failed;
  trust(home, project, untrusted);
  print(sentence("cli.trusted"));
  return EXIT.done;
}

async function agrees(): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UsageError("cli.trust_needs_terminal");
  return confirm(onStdout("cli.trust_them"), { output: process.stdout });
}
