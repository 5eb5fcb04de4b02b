import { constants } from "node:os";
import type { Setup } from "../config/load.ts";
import { t } from "../messages/telling.ts";
import { EXIT } from "../platform/errors.ts";
import { VERSION } from "../platform/version.ts";
import { Screen } from "./screen.ts";
import { Session } from "./session.ts";
import { bold, dim, dotted } from "./theme.ts";

export interface TerminalOptions {
  /** Reads the config afresh. */
  loadSetup(): Promise<Setup>;
  prompt: string;
  resume?: string | true;
}

/** Runs the interactive session, and gives the exit code. */
export async function runTerminal({ loadSetup, prompt, resume }: TerminalOptions): Promise<number> {
  let setup = await loadSetup();
  const screen = new Screen();
  let session: Session | undefined;
  const converse = async () => {
    screen.print([dotted(`${bold("Deskhand")} ${VERSION}`, dim(t("terminal.greeting")))]);
    if (setup.untrusted || !(setup.config.model.provider ?? setup.config.model.baseUrl)) {
      const ready = await (await import("./first-run.ts")).prepare(screen, setup, loadSetup);
      if (!ready) return EXIT.stopped;
      setup = ready;
    }
    session = new Session(screen, setup, loadSetup);
    return session.run(prompt, resume);
  };
  try {
    return await Promise.race([converse(), signalled()]);
  } finally {
    await screen.close();
    await session?.close();
  }
}

/** Asks for a model and saves it, with no session after. Gives the exit code. */
export async function runSetUp(setup: Setup): Promise<number> {
  const { chooseModel } = await import("./first-run.ts");
  const screen = new Screen();
  try {
    const chosen = chooseModel(screen, setup).then((model) => (model ? EXIT.done : EXIT.stopped));
    return await Promise.race([chosen, signalled()]);
  } finally {
    await screen.close();
  }
}

/** In raw mode Ctrl+C is a key, so these come from another process or a closed window. */
function signalled(): Promise<number> {
  return new Promise((resolve) => {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(name, () => resolve(128 + constants.signals[name]));
    }
  });
}
