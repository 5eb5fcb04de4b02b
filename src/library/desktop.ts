import type { GuiConfig } from "../config/sections/gui.ts";
import type { ActionName, Arguments, Condition } from "../gui/schema.ts";
import type { Outcome } from "../gui/types.ts";
import type { Box } from "../platform/pixels.ts";
import { connect } from "./connect.ts";
import type { CallOptions, Closable, CommonOptions } from "./options.ts";

/** It also takes each setting of the config's `gui` section, such as `whitelist` and `confirm`. */
export interface DesktopOptions extends CommonOptions, Partial<GuiConfig> {
  /** Leaves the programs that it launched running, where they would be ended with it. */
  keepPrograms?: boolean;
}

export type ActionInput<Name extends ActionName> = Arguments<Name> & { expect?: Condition };

/** `unverified` was done, but nothing proves its effect. Give the action an `expect` that is false until then. */
export type ActionResult = Omit<Outcome, "status" | "durable" | "needs"> & { status: "verified" | "unverified" };

/** Each takes what the tool of its name takes, and throws when the step fails. */
type Actions = { [Name in ActionName]: (input: ActionInput<Name>, options?: CallOptions) => Promise<ActionResult> };

export interface Desktop extends Actions, Closable {
  /** Names its audit log, as in `deskhand gui log SESSION`. */
  readonly session: string;
  /** Only windows of listed programs have a title and a box. `focus` first chooses the one to work in. */
  windows(
    input?: { focus?: string },
    options?: CallOptions,
  ): Promise<{ program: string; listed: boolean; title?: string; box?: Box }[]>;
  /** The window and its dialogs as text with refs. `image` adds a screenshot. */
  snapshot(
    input?: { window?: string; ocr?: boolean; image?: boolean },
    options?: CallOptions,
  ): Promise<{ text: string; png?: Uint8Array }>;
  /** Writes every step so far, with its pictures, as one HTML page. Returns its absolute path. */
  saveTrace(path: string, options?: CallOptions): Promise<string>;
}

export async function openDesktop(options: DesktopOptions = {}): Promise<Desktop> {
  const { opened, call, closable } = await connect<{ session: string; actions: ActionName[] }>("desktop", options);
  const actions = opened.actions.map((name) => [
    name,
    (input: unknown, options?: CallOptions) => call("perform", { name, input }, options),
  ]);
  return {
    ...(Object.fromEntries(actions) as Actions),
    ...closable,
    session: opened.session,
    windows: (input = {}, options) => call("windows", input, options),
    async snapshot(input = {}, options) {
      const { text, png } = await call<{ text: string; png?: string }>("snapshot", input, options);
      return { text, ...(png && { png: Buffer.from(png, "base64") }) };
    },
    saveTrace: (path, options) => call("saveTrace", { path }, options),
  };
}
