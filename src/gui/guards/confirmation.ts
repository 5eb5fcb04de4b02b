import type { Desktop, Program } from "../../desktop/types.ts";
import { sentence } from "../../messages/index.ts";
import { t } from "../../messages/telling.ts";
import { columnsOf } from "../../platform/columns.ts";
import type { Box } from "../../platform/pixels.ts";
import { oneLine, printable } from "../../platform/text.ts";
import { Refused } from "../../policy/authorize.ts";
import { literalPattern } from "../../policy/rules.ts";
import type { GuardedCall } from "./guard.ts";

/** While the preview shows, no other program gets Enter or Esc, so it is withdrawn after this long. */
const PATIENCE_MS = 120_000;
const LINE = 80;
const LINES = 6;
const FOCUS_POLL_MS = 25;

interface Proposal {
  program: Program;
  name: string;
  action: string;
  spot: Box;
}

/** Asks on the screen and, in a session, in the terminal too. The first answer counts. Throws unless it is a yes. */
export async function askToConfirm(
  desktop: Desktop,
  { caller, signal }: GuardedCall,
  proposal: Proposal,
): Promise<"yes" | "all"> {
  const { program, name, action } = proposal;
  const rule = `gui(${literalPattern(name)})`;
  if (!caller.ask && !caller.watched) {
    const line = sentence("gui.action", { notation: oneLine(action, 200) });
    throw new Refused("gui.confirmation_needed", { action: line, rule }).needing([rule]);
  }
  const answered = new AbortController();
  const open = AbortSignal.any([signal, answered.signal]);
  const patience = AbortSignal.timeout(PATIENCE_MS);
  // Enter on the terminal's "No", or an A in a letter that the user is writing elsewhere, must not be taken for a yes.
  const takesKeys = (): boolean => !caller.ask || desktop.focused()?.program.pid === program.pid;
  const onScreen = askOnScreen(desktop, proposal, takesKeys, AbortSignal.any([open, patience]));
  const inTerminal = caller
    .ask?.(
      {
        kind: "approval",
        title: sentence("gui.work_title", { name }),
        preview: sentence("gui.action", { notation: action }),
        format: "text",
        rules: [],
        lasting: sentence("gui.work_lasting", { name }),
      },
      open,
    )
    .then((answer) => {
      if (answer.action === "decline" && answer.reason)
        throw new Refused("gui.declined_because", { reason: answer.reason });
      if (answer.action !== "accept") return "no" as const;
      return answer.always ? ("all" as const) : ("yes" as const);
    });
  try {
    const answer = await Promise.race(inTerminal ? [onScreen.catch(() => inTerminal), inTerminal] : [onScreen]);
    signal.throwIfAborted();
    if (answer === "no") throw new Refused("gui.declined");
    return answer;
  } catch (error) {
    throw patience.aborted && !inTerminal ? new Refused("gui.unanswered") : error;
  } finally {
    answered.abort();
    await onScreen.catch(() => {});
  }
}

/** Shows the preview afresh whenever `takesKeys` changes. */
async function askOnScreen(
  desktop: Desktop,
  { name, action, spot }: Proposal,
  takesKeys: () => boolean,
  signal: AbortSignal,
): ReturnType<Desktop["confirm"]> {
  for (;;) {
    const keyless = !takesKeys();
    const outdated = new AbortController();
    const hint = t(keyless ? "gui.preview_keyless" : "gui.preview_keys");
    const heading = t("gui.preview_heading", { name: printable(name) });
    const lines = [heading, ...wrapped(t("gui.action", { notation: action })), hint];
    const watch = setInterval(() => takesKeys() === keyless && outdated.abort(), FOCUS_POLL_MS);
    try {
      return await desktop.confirm({ lines, spot, keyless }, AbortSignal.any([signal, outdated.signal]));
    } catch (error) {
      if (signal.aborted || !outdated.signal.aborted) throw error;
    } finally {
      clearInterval(watch);
    }
  }
}

function wrapped(text: string): string[] {
  const characters = [...printable(text).replace(/[^\S\u3000]/g, " ")];
  // A line of wide characters would not fit the panel, which breaks between any two of them by itself.
  const length = columnsOf(text) > [...text].length ? LINES * LINE : LINE;
  const count = Math.ceil(Math.min(characters.length, LINES * LINE) / length);
  const lines = Array.from({ length: count }, (_, at) => characters.slice(at * length, (at + 1) * length).join(""));
  const rest = characters.length - LINES * LINE;
  return rest > 0 ? [...lines, t("gui.preview_cut", { count: rest })] : lines;
}
