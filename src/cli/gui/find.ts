import { sentence } from "../../messages/index.ts";
import { EXIT, UsageError } from "../../platform/errors.ts";
import { type Answer, findInImage, type Query } from "../../vision/search.ts";
import { defineCommand, type Input, Misuse, repeated, valued } from "../command.ts";
import { positiveNumber } from "../options.ts";
import { printResult } from "../print.ts";
import { screenOptions, windowOption } from "./options.ts";

const flags = {
  text: repeated("TEXT", "gui --text"),
  template: repeated("NAME", "gui --template"),
  ...windowOption,
  image: valued("FILE", "gui --image"),
  scale: valued("N", "gui --scale"),
  ...screenOptions,
};

export const command = defineCommand({
  flags,
  miscounted: ([word = ""]) => new Misuse("cli.find_word_needs_flag", { word }),
  run,
});

async function run({ values, typed }: Input<typeof flags>): Promise<number> {
  const queries = typed.flatMap(({ name, value }): Query[] => {
    if (name === "text") return [{ text: value }];
    return name === "template" ? [{ template: value }] : [];
  });
  if (values.image === undefined) {
    if (values.scale !== undefined) throw new Misuse("cli.flag_needs_flag", { flag: "scale", other: "image" });
    if (queries.length === 0) throw new Misuse("cli.find_what");
    return (await import("./look.ts")).findInWindow(values, queries);
  }
  const other = (["window", "allow"] as const).find((name) => values[name] !== undefined);
  if (other) throw new Misuse("cli.flags_conflict", { flag: "image", other });
  if (!values.image || queries.length === 0) throw new Misuse("cli.find_what_in_image");
  const scale = positiveNumber("scale", values.scale);
  if (scale !== undefined && (scale < 0.25 || scale > 8)) {
    throw new UsageError("cli.bad_scale", { scale });
  }
  const answers = await findInImage(values.image, queries, { scale });
  printResult(values, answers, answers.map(describe).join("\n"));
  return answers.some(({ matches }) => matches.length > 0) ? EXIT.done : EXIT.failed;
}

function describe({ query, matches }: Answer): string {
  return matches.length > 0
    ? sentence("gui.found_at", { query, places: matches })
    : sentence("gui.found_nowhere", { query });
}
