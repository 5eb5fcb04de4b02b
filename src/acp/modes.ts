import type { SessionConfigOption, SessionModeState } from "@agentclientprotocol/sdk";
import { t } from "../messages/telling.ts";
import { UsageError } from "../platform/errors.ts";
import type { Mode } from "../policy/decide.ts";

const MODES: Mode[] = ["ask", "edits", "plan"];

export const MODE_OPTION = "mode";

export function modeNamed(id: unknown): Mode {
  const mode = MODES.find((known) => known === id);
  if (!mode) throw new UsageError("acp.no_such_mode", { mode: String(id), known: MODES });
  return mode;
}

/** The modes, and the same as a config option, which newer editors read instead. */
export function modeState(current: Mode): { modes: SessionModeState; configOptions: SessionConfigOption[] } {
  const availableModes = MODES.map((mode) => ({
    id: mode,
    name: t("acp.mode_name", { mode }),
    description: t("acp.about_mode", { mode }),
  }));
  const options = availableModes.map(({ id, ...words }) => ({ value: id, ...words }));
  const name = t("acp.mode_option");
  return {
    modes: { currentModeId: current, availableModes },
    configOptions: [{ type: "select", id: MODE_OPTION, category: "mode", name, currentValue: current, options }],
  };
}
