import { readAsset } from "../platform/assets.ts";
import { EXIT } from "../platform/errors.ts";
import { packaged } from "../platform/packaged.ts";
import { defineCommand } from "./command.ts";

const NOT_PACKAGED = "This copy is not the packaged one. Each library has its licence in its folder in node_modules.\n";

export const command = defineCommand({
  details: "licenses: details",
  flags: {},
  ignoresPositionals: true,
  run() {
    process.stdout.write(`${readAsset("LICENSE")}\n${packaged ? readAsset("NOTICES") : NOT_PACKAGED}`);
    return EXIT.done;
  },
});
