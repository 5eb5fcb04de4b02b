import { dirname } from "node:path";
import { spawnSync } from "cross-spawn";
import prettyBytes from "pretty-bytes";
import type { Setup } from "../config/load.ts";
import { t } from "../messages/telling.ts";
import { createTransfer } from "../model/local/download.ts";
import { findLlamaServer, findOwnLlamaServer, type InstallOffer, installOffers } from "../model/local/install.ts";
import { archiveUrl, installRelease, releaseFolder } from "../model/local/release.ts";
import { whereIs } from "../platform/programs.ts";
import { attempt, say } from "./attempt.ts";
import { choose, type Option } from "./dialogs.ts";
import type { Screen } from "./screen.ts";
import { glyph, green } from "./theme.ts";

/** Offers to install llama.cpp where that would help. False where the user backs out or the download fails. */
export async function settleLlama(screen: Screen, setup: Setup): Promise<boolean> {
  const { home, config } = setup;
  const offers = installOffers();
  if (config.model.llamaServer || findOwnLlamaServer(home) || offers.length === 0) return true;
  const found = findLlamaServer({}, home);
  // Only on Linux do package managers bring slow builds.
  if (found && process.platform !== "linux") return true;
  const offer = await choose<InstallOffer | undefined | "keep">(screen, {
    title: found ? t("terminal.which_llama") : t("terminal.offer_llama"),
    note: [
      found && t("terminal.slow_llama"),
      ...offers.map((each) =>
        "archive" in each ? t("terminal.llama_source", { url: archiveUrl(each.archive) }) : undefined,
      ),
    ]
      .filter(Boolean)
      .join(" "),
    options: [
      ...offers.map((each) => ({ ...toOption(each), means: found ? undefined : true })),
      found
        ? { label: t("terminal.keep_llama", { folder: dirname(found) }), value: "keep" }
        : { label: t("terminal.no"), value: undefined, means: false },
    ],
  });
  if (!offer || offer === "keep") return offer === "keep";
  if ("command" in offer) {
    // By its bare name, Windows would take a winget.cmd from the project.
    await screen.lend(() => spawnSync(whereIs(offer.command) as string, offer.args, { stdio: "inherit" }));
    return true;
  }
  const installed = await attempt(screen, t("terminal.downloading_llama"), async (emit, signal) => {
    await installRelease(offer.archive, setup, createTransfer(config.network, emit, signal));
    return true;
  });
  if (installed) say(screen, `${glyph.done} ${t("terminal.llama_installed", { folder: releaseFolder(home) })}`, green);
  return installed ?? false;
}

function toOption(offer: InstallOffer): Option<InstallOffer> {
  if ("command" in offer)
    return { label: t("terminal.run_installer", { command: [offer.command, ...offer.args].join(" ") }), value: offer };
  const { size } = offer.archive;
  return { label: t("terminal.download_llama", { size: size ? prettyBytes(size) : undefined }), value: offer };
}
