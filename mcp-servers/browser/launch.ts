import { join } from "node:path";
import type { BrowserContext } from "playwright-core";
import type { Config } from "../../src/config/schema.ts";
import { Failure, messageOf } from "../../src/platform/errors.ts";
import { ensureFolder } from "../../src/platform/home.ts";
import { tryLock } from "../../src/platform/lock.ts";
import { findBrowser } from "./find.ts";
import type { Gate } from "./sites.ts";

// Playwright itself switches off background networking, updates, sync and the first-run pages.
const SWITCHES = ["--disable-quic", "--no-pings"];

export async function launch(
  { browser, network }: Pick<Config, "browser" | "network">,
  home: string,
): Promise<BrowserContext> {
  const executablePath = findBrowser(browser.executable);
  const { chromium } = await import("playwright-core");
  const release = browser.keepProfile ? tryLock(join(home, "browser.lock")) : () => {};
  if (!release) throw new Failure("browser.profile_in_use");
  // For an empty path Playwright makes a temporary profile, and removes it afterwards.
  const profile = browser.keepProfile ? ensureFolder(join(home, "browser")) : "";
  try {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath,
      headless: browser.headless,
      // Chromium refuses its sandbox to root.
      chromiumSandbox: browser.sandbox && process.getuid?.() !== 0,
      args: network.proxy ? [...SWITCHES, `--proxy-server=${new URL(network.proxy).origin}`] : SWITCHES,
      acceptDownloads: false,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    return context.once("close", release);
  } catch (error) {
    release();
    throw launchFailure(executablePath, messageOf(error));
  }
}

function launchFailure(path: string, log: string): Failure {
  if (/No usable sandbox|sandboxing failed|move to new namespace/i.test(log)) {
    return new Failure("browser.no_sandbox", { path });
  }
  if (/X ?server|\$DISPLAY/.test(log)) return new Failure("browser.no_display", { path });
  if (/remote debugging.*disallowed/i.test(log)) return new Failure("browser.debugging_forbidden", { path });
  const lines = log.split("\n").filter((line) => !line.includes("<launching>"));
  return new Failure("browser.did_not_start", { path, log: lines.slice(0, 12).join("\n") });
}

/**
 * Puts the gate before every request of the whole browser. Playwright's own routing is not enough, since it does
 * not see the later steps of a redirect.
 */
export async function guard(context: BrowserContext, gate: Gate, note: (text: string) => void): Promise<void> {
  const devtools = await context.browser()?.newBrowserCDPSession();
  if (!devtools) throw new Failure("browser.cannot_be_guarded");
  const refusal = async (address: string, frame: string | undefined): Promise<string | undefined> => {
    const verdict = gate.verdict(new URL(address));
    if (verdict === "allow") return undefined;
    // A tab's top frame has the id of the tab.
    const tab = frame
      ? (await devtools.send("Target.getTargets")).targetInfos.find((it) => it.targetId === frame && it.type === "page")
      : undefined;
    if (tab?.openerId && tab.url === "")
      void devtools.send("Target.closeTarget", { targetId: tab.targetId }).catch(() => {});
    if (verdict === "deny") return `Blocked by the permission rules: ${address}`;
    return tab && `Not followed, since that site is not approved yet. To ask for it, open ${address}`;
  };
  devtools.on("Fetch.requestPaused", async ({ requestId, request, resourceType, frameId }) => {
    const refused = await refusal(request.url, resourceType === "Document" ? frameId : undefined).catch(
      (error) => `Blocked ${request.url}: ${messageOf(error)}`,
    );
    if (refused) note(refused);
    const reply = refused
      ? devtools.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      : devtools.send("Fetch.continueRequest", { requestId });
    // The page may have dropped the request meanwhile.
    await reply.catch(() => {});
  });
  await devtools.send("Fetch.enable", { patterns: [{ urlPattern: "*" }] });
}
