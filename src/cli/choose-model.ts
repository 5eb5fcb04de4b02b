import { defineCommand } from "./command.ts";
import { loadTerminal, requireTerminal } from "./session.ts";
import { setupFromFlags } from "./setup.ts";

export const command = defineCommand({
  details: "setup: details",
  flags: {},
  async run() {
    requireTerminal();
    return (await loadTerminal()).runSetUp(await setupFromFlags({}));
  },
});
