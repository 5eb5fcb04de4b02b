import { defineCommand } from "./command.ts";
import { loadTerminal, requireTerminal } from "./session.ts";
import { setupFromFlags } from "./setup.ts";

export const command = defineCommand({
  details: "Asks as the first run does, tests the model, and saves it in the home folder's config.",
  flags: {},
  async run() {
    requireTerminal();
    return (await loadTerminal()).runSetUp(await setupFromFlags({}));
  },
});
