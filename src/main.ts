// `--version` and `--help` load nothing but what they print, so this file imports only what every start needs.
import { exitAfterOutput, watchOutput } from "./cli/standard-streams.ts";

async function main(args: string[]): Promise<number> {
  const [first] = args;
  if (first === "--version" || first === "-v") {
    process.stdout.write(`${(await import("./platform/version.ts")).VERSION}\n`);
    return 0;
  }
  if (first === "help" || first === "--help" || first === "-h") {
    await (await import("./config/language.ts")).settleLanguage(args);
    const { overviewOf } = await import("./cli/help.ts");
    const { SECTIONS } = await import("./cli/commands.ts");
    process.stdout.write(`${overviewOf(SECTIONS)}\n`);
    return 0;
  }
  return (await import("./cli/start.ts")).start(args);
}

watchOutput();
main(process.argv.slice(2)).then(exitAfterOutput);
