// The background process speaks one language: that of the command which last showed the board or the pet.
import { languageOn } from "../messages/telling.ts";
import { askDaemon } from "../platform/daemon.ts";
import { Failure } from "../platform/errors.ts";

/** It starts the background process if need be. */
export async function shareLanguage(): Promise<void> {
  await askDaemon("use-language", { language: languageOn("screen") }).catch((error) => {
    // A process that an earlier release started lacks the route, which looks the same as if it had stopped.
    if (!(error instanceof Failure && error.code === "platform.daemon_stopped")) throw error;
  });
}
