// The slow steps of set-up.

import { t, tell } from "../messages/telling.ts";
import type { ModelEvent } from "../model/types.ts";
import { messageOf } from "../platform/errors.ts";
import { shown, wrap } from "./lines.ts";
import type { Screen } from "./screen.ts";
import { progressText } from "./status.ts";
import { dim, glyph, red, type Style, spinner } from "./theme.ts";

export function say(screen: Screen, text: string, style: Style = String): void {
  screen.print(["", ...wrap(style(shown(text)), screen.width)]);
}

/** Runs `work` under a spinner. Gives `undefined` on Esc, or on a failure, which it shows with `secret` masked. */
export async function attempt<T>(
  screen: Screen,
  label: string,
  work: (emit: (event: ModelEvent) => void, signal: AbortSignal) => Promise<T>,
  secret?: string,
): Promise<T | undefined> {
  const stop = new AbortController();
  let doing = label;
  const close = screen.open({
    view(width) {
      screen.update(100);
      const rows = wrap(`${spinner(Date.now())} ${shown(doing)}`, width);
      return { rows, cursor: { x: 1, y: 0 }, below: [dim(`  ${t("terminal.esc_cancels")}`)] };
    },
    key: ({ name }) => (name === "escape" || name === "ctrl+c" ? stop.abort() : undefined),
  });
  const emit = (event: ModelEvent) => {
    if (event.type === "progress") doing = progressText(event);
    if (event.type === "warning") say(screen, tell(event.message));
  };
  try {
    return await work(emit, stop.signal);
  } catch (error) {
    const told = tell(messageOf(error));
    // Some providers quote the key that they refuse.
    const message = secret ? told.replaceAll(secret, "***") : told;
    if (!stop.signal.aborted) say(screen, `${glyph.failed} ${message}`, red);
    return undefined;
  } finally {
    close();
  }
}
