import { loadSetup, type Setup } from "../config/load.ts";
import { modelNamed } from "../config/model-name.ts";
import { problemOf } from "../config/problem.ts";
import { configSchema, type Layer } from "../config/schema.ts";
import { sentence } from "../messages/index.ts";
import { UsageError } from "../platform/errors.ts";
import { positiveNumber } from "./options.ts";
import { printWarning } from "./print.ts";

/** The values of the shared options in options.ts, of which a command takes those that apply. */
export interface SetupFlags {
  config?: string;
  allow?: string[];
  sandbox?: boolean;
  model?: string;
  "base-url"?: string;
  "max-steps"?: string;
  "max-minutes"?: string;
  "max-tokens"?: string;
}

const FLAG_OF: Record<string, string> = { baseUrl: "base-url", name: "model", allow: "allow" };

export async function setupFromFlags(values: SetupFlags, project?: string, more?: Layer): Promise<Setup> {
  const setup = await loadSetup({ project, file: values.config, flags: { ...flagsLayer(values), ...more } });
  if (setup.config.permissions.deny.length > 0)
    (await import("../agent/tools/deny-rules.ts")).checkDenyRules(setup.config);
  if (values.sandbox) (await import("../platform/sandbox.ts")).requireSandbox();
  return setup;
}

export function flagsLayer(values: SetupFlags): Layer {
  const limit = (flag: "max-steps" | "max-minutes" | "max-tokens") => positiveNumber(flag, values[flag]);
  const flags: Layer = {
    model: modelNamed(values.model, values["base-url"]),
    permissions: { allow: values.allow },
    ...(values.sandbox && { shell: { sandbox: true } }),
    limits: { steps: limit("max-steps"), minutes: limit("max-minutes"), tokens: limit("max-tokens") },
  };
  const [fault] = configSchema.safeParse(flags).error?.issues ?? [];
  if (fault) {
    const key = String(fault.path[1]);
    throw new UsageError("cli.bad_value", { flag: FLAG_OF[key] ?? `max-${key}`, reason: problemOf(fault) });
  }
  return flags;
}

/** For commands that cannot ask. */
export function warnIfUntrusted({ untrusted }: Setup): void {
  if (!untrusted) return;
  printWarning(sentence("cli.untrusted_ignored", { files: untrusted.files }));
}
