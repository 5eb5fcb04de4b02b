import { withoutVariables } from "../platform/child-environment.ts";
import { KEY_VARIABLES } from "./key-variables.ts";
import type { Config } from "./schema.ts";

/** Holds the address of the pool, with its password. */
export const POOL_VARIABLE = "DESKHAND_POOL";

export interface ChildOptions {
  /** Only for a process that types `gui.secrets`: the gui server, or a job that will start it. */
  keepSecrets?: boolean;
  env?: NodeJS.ProcessEnv;
}

/**
 * The environment for any program that Deskhand starts: its own, without the model's key, the pool's address and `gui.secrets`.
 * A program that had them could print them, and what it prints goes to the model.
 */
export function childEnvironment(
  { model, gui }: Pick<Config, "model" | "gui">,
  { keepSecrets = false, env = process.env }: ChildOptions = {},
): NodeJS.ProcessEnv {
  const keys = [model.apiKeyEnv, model.provider && KEY_VARIABLES[model.provider]].filter((name) => name !== undefined);
  return withoutVariables(env, [...keys, POOL_VARIABLE, ...(keepSecrets ? [] : gui.secrets)]);
}
