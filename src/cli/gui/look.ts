// The commands of `deskhand gui` that look at the screen.

import { randomUUID } from "node:crypto";
import { aim, queryOf } from "../../gui/act/target.ts";
import { callerFrom } from "../../gui/guards/caller.ts";
import { type Hands, openHands } from "../../gui/hands.ts";
import { hasTarget, type Target, targetOf } from "../../gui/schema.ts";
import { missesOf, search } from "../../gui/see/locate.ts";
import { rowsOf } from "../../gui/see/refs.ts";
import { readValueOf } from "../../gui/see/state.ts";
import { composite } from "../../gui/see/view.ts";
import type { Caller } from "../../gui/types.ts";
import { sentence } from "../../messages/index.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { EXIT, Failure } from "../../platform/errors.ts";
import { absolutePath } from "../../platform/paths.ts";
import { encodePng } from "../../vision/codec.ts";
import { defineCommand, toggle, valued } from "../command.ts";
import { printResult } from "../print.ts";
import { type SetupFlags, setupFromFlags, warnIfUntrusted } from "../setup.ts";
import { flagIsMissing, screenOptions, windowOption } from "./options.ts";
import { printVerbatim } from "./verbatim.ts";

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

export const windowsCommand = defineCommand({
  details: "gui windows: details",
  flags: screenOptions,
  miscounted: flagIsMissing,
  async run({ values }) {
    const { windows, text } = await withHands(values, (hands, caller) => hands.listWindows(caller));
    return printResult(values, windows, text);
  },
});

export const snapshotCommand = defineCommand({
  flags: { ...windowOption, ocr: toggle("gui snapshot --ocr"), ...screenOptions },
  miscounted: flagIsMissing,
  async run({ values }) {
    const { text } = await withHands(values, (hands, caller) =>
      hands.snapshot({ window: values.window ?? "", ocr: values.ocr }, caller),
    );
    return printVerbatim(values, { text }, text);
  },
});

export const shotCommand = defineCommand({
  details: "gui shot: details",
  flags: {
    window: valued("TITLE", "gui shot --window"),
    ...screenOptions,
  },
  miscounted: flagIsMissing,
  async run({ values, positionals }) {
    const { window } = values;
    const taken = await withHands(values, (hands, caller) =>
      window ? hands.inspect(window, caller, async (panes) => composite(panes)) : hands.screen(caller),
    );
    if (!taken) throw new Failure("cli.window_off_screen");
    const file = absolutePath(".", positionals[0] ?? "screenshot.png");
    writeAtomic(file, await encodePng(taken.pixels));
    return printResult(values, { file, box: taken.box }, file);
  },
});

/** `gui find` without `--image`. */
export async function findInWindow(
  values: SetupFlags & { window?: string; json?: boolean },
  targets: Target[],
): Promise<number> {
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
        const name = target.text ?? target.template ?? "";
        if (matches.length > 0) lines.push(sentence("gui.found_at", { query: name, places: matches }));
        else lines.push(sentence("gui.found_nowhere", { query: name, seen: (await missesOf(panes, query)) ?? "" }));
        found.push({ query: name, matches });
      }
      return found;
    }),
  );
  printResult(values, answers, lines.join("\n"));
  return answers.some(({ matches }) => matches.length > 0) ? EXIT.done : EXIT.failed;
}

export const readCommand = defineCommand({
  details: "gui read: details",
  flags: {
    near: valued("LABEL", "gui read --near"),
    text: valued("TEXT", "gui read --text"),
    role: valued("ROLE", "gui read --role"),
    ...windowOption,
    ...screenOptions,
  },
  miscounted: flagIsMissing,
  async run({ values }) {
    const target = targetOf({ ...values, window: undefined });
    const content = await withHands(values, (hands, caller) =>
      hands.inspect(values.window ?? "", caller, async (panes, step) => {
        if (hasTarget(target)) return (await readValueOf(await aim(step, target, {}))).text;
        const rows = (await Promise.all(panes.map((pane) => rowsOf(pane)))).flat();
        return rows.flatMap(({ element: { name, value } }) => [...new Set([name, value])].filter(Boolean)).join("\n");
      }),
    );
    return printVerbatim(values, { text: content }, content);
  },
});
