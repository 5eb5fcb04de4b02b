// The commands of `deskhand gui` that look at the screen.
import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { contentOf } from "../gui/act/conditions.ts";
import { aim, queryOf } from "../gui/act/target.ts";
import { callerFrom } from "../gui/guards/caller.ts";
import { type Hands, openHands } from "../gui/hands.ts";
import { hasTarget, type Target, targetOf } from "../gui/schema.ts";
import { missesOf, search } from "../gui/see/locate.ts";
import { rowsOf } from "../gui/see/snapshot.ts";
import { composite } from "../gui/see/view.ts";
import type { Caller } from "../gui/types.ts";
import { EXIT, Failure, UsageError } from "../platform/errors.ts";
import { absolutePath } from "../platform/paths.ts";
import { writeAtomic } from "../platform/stored.ts";
import { printable } from "../platform/text.ts";
import { encodePng } from "../vision/codec.ts";
import { allowOption, configOption, jsonOption, parseCommand } from "./options.ts";
import { type SetupFlags, setupFromFlags, warnIfUntrusted } from "./setup.ts";

const text = { type: "string" } as const;
const SHARED = { ...configOption, ...allowOption, ...jsonOption };
const IN_WINDOW = { ...SHARED, window: text };
const WINDOW_HELP = "--window is part of a title, or a program. Without it, the only listed window is meant.";

async function withHands<T>(flags: SetupFlags, use: (hands: Hands, caller: Caller) => Promise<T>): Promise<T> {
  const setup = await setupFromFlags(flags);
  warnIfUntrusted(setup);
  const { home, project, config, configFile } = setup;
  const session = randomUUID();
  const policy = { permissions: config.permissions, mode: "ask" as const, home, project, configFile };
  const hands = await openHands({ session, home, project, config: config.gui });
  try {
    return await use(
      hands,
      callerFrom(policy, { tool: "snapshot", turn: session, signal: new AbortController().signal, watched: true }),
    );
  } finally {
    await hands.close();
  }
}

function print(json: boolean | undefined, data: unknown, words: string): number {
  console.log(json ? JSON.stringify(data) : printable(words));
  return EXIT.done;
}

function refuseExtra(positionals: string[], usage: string): void {
  if (positionals.length > 0) throw new UsageError(`"${positionals[0]}" needs a flag before it.\n\n${usage}`);
}

export async function windows(args: string[]): Promise<number> {
  const usage =
    "Usage: deskhand gui windows [--json]\n\nA window whose program is not on the whitelist shows only that program's name.";
  const { values, positionals } = parseCommand(args, usage, SHARED);
  refuseExtra(positionals, usage);
  const { windows, text } = await withHands(values, (hands, caller) => hands.listWindows(caller));
  return print(values.json, windows, text);
}

export async function snapshot(args: string[]): Promise<number> {
  const usage = `Usage: deskhand gui snapshot [--window TITLE] [--ocr] [--json]\n\n${WINDOW_HELP}\n--ocr adds text that the accessibility tree lacks.`;
  const { values, positionals } = parseCommand(args, usage, { ...IN_WINDOW, ocr: { type: "boolean" } });
  refuseExtra(positionals, usage);
  const { text } = await withHands(values, (hands, caller) =>
    hands.snapshot({ window: values.window ?? "", ocr: values.ocr }, caller),
  );
  return print(values.json, { text }, text);
}

export async function shot(args: string[]): Promise<number> {
  const usage =
    "Usage: deskhand gui shot [FILE] [--window TITLE] [--json]\n\nSaves a PNG, by default screenshot.png. Without --window it shows the screen. Programs that are not on the whitelist are grey.";
  const { values, positionals } = parseCommand(args, usage, IN_WINDOW);
  refuseExtra(positionals.slice(1), usage);
  const { window } = values;
  const taken = await withHands(values, (hands, caller) =>
    window ? hands.inspect(window, caller, async (panes) => composite(panes)) : hands.screen(caller),
  );
  if (!taken) throw new Failure("The window is not on the screen.");
  const file = absolutePath(".", positionals[0] ?? "screenshot.png");
  writeAtomic(file, await encodePng(taken.pixels));
  return print(values.json, { file, box: taken.box }, file);
}

export async function find(args: string[]): Promise<number> {
  const usage = `Usage: deskhand gui find [--text TEXT]... [--template NAME]... [--window TITLE | --image FILE [--scale N]] [--json]\n\n${WINDOW_HELP}`;
  const options = { ...IN_WINDOW, text: { ...text, multiple: true }, template: { ...text, multiple: true } } as const;
  const { values, positionals } = parseCommand(args, usage, options);
  refuseExtra(positionals, usage);
  const targets = parseArgs({ args, options, tokens: true }).tokens.flatMap((token): Target[] =>
    token.kind === "option" && (token.name === "text" || token.name === "template")
      ? [{ [token.name]: token.value }]
      : [],
  );
  if (targets.length === 0) throw new UsageError(usage);
  const lines: string[] = [];
  const answers = await withHands(values, (hands, caller) =>
    hands.inspect(values.window ?? "", caller, async (panes, step) => {
      const found = [];
      for (const target of targets) {
        const query = { ...(await queryOf(step, target)).query, partial: true };
        const matches = (await search(panes, query))
          .sort((a, b) => b.score - a.score)
          .map(({ element: { box, method }, score }) => ({
            box: [box.x, box.y, box.width, box.height],
            score: Number(score.toFixed(3)),
            method,
          }));
        const places = matches.map(
          ({ box: [x, y, width, height], score, method }) => `${width}×${height} at ${x},${y} (${method}, ${score})`,
        );
        const name = target.text ?? target.template;
        lines.push(`${name}: ${places.join(", ") || `not found. ${await missesOf(panes, query)}`}`);
        found.push({ query: name, matches });
      }
      return found;
    }),
  );
  print(values.json, answers, lines.join("\n"));
  return answers.some(({ matches }) => matches.length > 0) ? EXIT.done : EXIT.failed;
}

export async function read(args: string[]): Promise<number> {
  const usage = `Usage: deskhand gui read [--near LABEL] [--text TEXT] [--role ROLE] [--window TITLE] [--json]\n\nPrints one element's value, or else all the text of the window.\n${WINDOW_HELP}`;
  const { values, positionals } = parseCommand(args, usage, { ...IN_WINDOW, text, near: text, role: text });
  refuseExtra(positionals, usage);
  const target = targetOf({ ...values, window: undefined });
  const content = await withHands(values, (hands, caller) =>
    hands.inspect(values.window ?? "", caller, async (panes, step) => {
      if (hasTarget(target)) return contentOf((await aim(step, target, {})).element);
      const rows = (await Promise.all(panes.map((pane) => rowsOf(pane)))).flat();
      return rows.flatMap(({ element: { name, value } }) => [...new Set([name, value])].filter(Boolean)).join("\n");
    }),
  );
  return print(values.json, { text: content }, content);
}
