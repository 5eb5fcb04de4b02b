import { randomUUID } from "node:crypto";
import * as z from "zod";
import { checkDenyRules } from "../../agent/tools/deny-rules.ts";
import { callerFrom } from "../../gui/guards/caller.ts";
import { openHands } from "../../gui/hands.ts";
import { type Action, type ActionName, ARGUMENTS, condition } from "../../gui/schema.ts";
import { type Caller, succeeded } from "../../gui/types.ts";
import { refuseIfDenied } from "../../policy/authorize.ts";
import type { Policy } from "../../policy/decide.ts";
import { endLaunchedPrograms } from "./launched.ts";
import { commonOptions, parse, setupOf, splitGuiSettings } from "./options.ts";
import { type Program, type Service, unsuccessful } from "./service.ts";

const desktopOptions = z.strictObject({ ...commonOptions, keepPrograms: z.boolean().optional() });
const withExpect = z.looseObject({ expect: condition.optional() });
const windowsInput = z.strictObject({ focus: z.string().optional() });
const snapshotInput = z.strictObject({
  window: z.string().optional(),
  ocr: z.boolean().optional(),
  image: z.boolean().optional(),
});

export async function open(given: object, { ask }: Program): Promise<Service> {
  const { gui, others } = splitGuiSettings(given);
  const { keepPrograms, ...options } = parse(desktopOptions, others);
  const setup = await setupOf(options, { gui });
  const { home, project, configFile, config } = setup;
  checkDenyRules(config);
  const policy: Policy = { permissions: config.permissions, mode: "ask", project, home, configFile };
  const session = `program-${randomUUID().slice(0, 8)}`;
  const hands = await openHands({ session, home, project, config: config.gui });

  /** All its calls are one turn, so after the failsafe nothing more is done. */
  function callerOf(tool: string, signal: AbortSignal): Caller {
    refuseIfDenied({ server: "gui", tool, group: "gui" }, policy);
    return callerFrom(policy, { tool, turn: session, signal, ask });
  }

  async function perform({ name, input }: { name: ActionName; input: unknown }, signal: AbortSignal): Promise<object> {
    const { expect, ...args } = parse(withExpect, input);
    const action = { name, args: parse<unknown>(ARGUMENTS[name], args), expect } as Action;
    const caller = callerOf(name === "focus" ? "windows" : name, signal);
    const { durable: _, ...outcome } = await hands.perform(action, caller);
    if (!succeeded(outcome)) throw unsuccessful(outcome, outcome);
    return outcome;
  }

  return {
    setup,
    opened: { session, actions: Object.keys(ARGUMENTS) },
    methods: {
      perform,
      async windows(input, signal) {
        const { focus } = parse(windowsInput, input);
        if (focus) await perform({ name: "focus", input: { window: focus } }, signal);
        return (await hands.listWindows(callerOf("windows", signal))).windows;
      },
      async snapshot(input, signal) {
        const { text, png } = await hands.snapshot(parse(snapshotInput, input), callerOf("snapshot", signal));
        return { text, png: png?.toString("base64") };
      },
      async saveTrace(input) {
        const { path } = parse(z.object({ path: z.string().min(1) }), input);
        return (await import("./trace.ts")).saveTrace(session, path);
      },
    },
    async close() {
      await hands.close();
      if (!keepPrograms) await endLaunchedPrograms();
    },
  };
}
