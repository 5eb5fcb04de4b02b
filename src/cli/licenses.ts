import { onStdout } from "../messages/telling.ts";
import { readAsset } from "../platform/assets.ts";
import { EXIT } from "../platform/errors.ts";
import { packaged } from "../platform/packaged.ts";
import { defineCommand } from "./command.ts";

export const command = defineCommand({
  details: "licenses: details",
  flags: {},
  ignoresPositionals: true,
  run() {
    process.stdout.write(
      `${readAsset("LICENSE")}\n${packaged ? readAsset("NOTICES") : `${onStdout("cli.not_packaged")}\n`}`,
    );
    return EXIT.done;
  },
});
