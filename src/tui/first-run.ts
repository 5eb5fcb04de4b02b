import { join } from "node:path";
import { spawnSync } from "cross-spawn";
import prettyBytes from "pretty-bytes";
import { storedKey, storeKey } from "../config/credentials.ts";
import { CONFIG_FILE, type Setup } from "../config/load.ts";
import { editConfig } from "../config/save.ts";
import { configSchema, type ModelConfig, PROVIDERS, type Provider } from "../config/schema.ts";
import { trust, type Untrusted } from "../config/trust.ts";
import { resolveEndpoint } from "../model/endpoint.ts";
import { DEFAULT_LOCAL_MODEL, findLlamaServer, installOffer } from "../model/local/install.ts";
import { PRESETS } from "../model/presets.ts";
import { messageOf } from "../platform/errors.ts";
import { whereIs } from "../platform/programs.ts";
import { ask, choose } from "./dialogs.ts";
import { quoted, shown, wrap } from "./lines.ts";
import type { Screen } from "./screen.ts";
import { progressText } from "./status.ts";
import { dim, glyph, green, red, type Style, spinner } from "./theme.ts";

/** Settles trust and the model before a session. Gives `undefined` where the user leaves without a model. */
export async function prepare(screen: Screen, first: Setup, reload: () => Promise<Setup>): Promise<Setup | undefined> {
  const trusted = first.untrusted && (await askTrust(screen, first, first.untrusted));
  const setup = trusted ? await reload() : first;
  if (setup.config.model.provider ?? setup.config.model.baseUrl) return setup;
  return (await chooseModel(screen, setup)) && reload();
}

function say(screen: Screen, text: string, style: Style = String): void {
  screen.print(["", ...wrap(style(shown(text)), screen.width)]);
}

async function askTrust(screen: Screen, { home, project }: Setup, untrusted: Untrusted): Promise<boolean> {
  say(
    screen,
    `These settings in ${untrusted.files.join(" and ")} can start programs, allow tools or redirect the model:`,
  );
  screen.print(quoted(untrusted.settings.trimEnd(), screen.width));
  const trusted = await choose(screen, {
    title: "Trust this project's settings?",
    note: "Once you trust them, you are asked again only when they change.",
    guard: { text: "", key: () => {} },
    options: [
      { label: "No, go on without them", value: false },
      { label: "Yes, trust them", value: true },
    ],
  });
  if (trusted) trust(home, project, untrusted);
  return trusted ?? false;
}

interface Choice {
  model: ModelConfig;
  /** A key that was pasted just now. */
  key?: string;
}

/** Asks until a model answers, and saves it in the home folder's config. */
export async function chooseModel(screen: Screen, setup: Setup): Promise<ModelConfig | undefined> {
  const { label, downloadBytes, memoryBytes } = DEFAULT_LOCAL_MODEL;
  const needs = `${prettyBytes(downloadBytes)} download, ${prettyBytes(memoryBytes)} of memory`;
  for (let selected = 0; ; ) {
    const provider = await choose(screen, {
      title: "Which model should Deskhand use?",
      note: `The local one (${label}) needs no account: ${needs}.`,
      selected,
      options: PROVIDERS.map((value) => ({ label: PRESETS[value].label, value })),
    });
    if (!provider) return undefined;
    selected = PROVIDERS.indexOf(provider);
    const choice = await (provider === "local" ? askLocal(screen, setup) : askRemote(screen, setup, provider));
    if (choice && (await works(screen, setup, choice))) {
      save(setup, choice);
      return choice.model;
    }
  }
}

async function askLocal(screen: Screen, { config }: Setup): Promise<Choice | undefined> {
  const { llamaServer, llamaArgs } = config.model;
  const offer = !findLlamaServer({ llamaServer }) && installOffer();
  if (offer) {
    const wanted = await choose(screen, {
      title: "A local model needs llama.cpp. Install it now?",
      note: [offer.command, ...offer.args].join(" "),
      options: [
        { label: "Yes, run this command", value: true },
        { label: "No", value: false },
      ],
    });
    if (!wanted) return undefined;
    // By its bare name, Windows would take a winget.cmd from the project.
    await screen.lend(() => spawnSync(whereIs(offer.command) as string, offer.args, { stdio: "inherit" }));
  }
  const name = await ask(screen, {
    title: "Which local model?",
    note: "A Hugging Face repository, which is downloaded now, or the path of a .gguf file.",
    initial: DEFAULT_LOCAL_MODEL.name,
    check: required,
  });
  return name
    ? { model: { provider: "local", name: name.replace(/^"(.*)"$/, "$1"), llamaServer, llamaArgs } }
    : undefined;
}

const required = (text: string) => (text ? undefined : "This is required.");

async function askRemote(screen: Screen, { home }: Setup, provider: Provider): Promise<Choice | undefined> {
  const preset = PRESETS[provider];
  const model: ModelConfig = { provider };
  if (!preset.apiKeyEnv) {
    model.baseUrl = await ask(screen, {
      title: "The server's address",
      note: "It usually ends in /v1.",
      initial: preset.baseUrl,
      check: (baseUrl) => configSchema.shape.model.safeParse({ baseUrl }).error?.issues[0]?.message,
    });
    if (!model.baseUrl) return undefined;
  }
  let key: string | undefined;
  if (preset.apiKeyEnv && process.env[preset.apiKeyEnv]) say(screen, `Using the key in ${preset.apiKeyEnv}.`, dim);
  else if (preset.apiKeyEnv || !preset.baseUrl) {
    const stored = storedKey(home, model.baseUrl ?? preset.baseUrl ?? "");
    const optional = stored
      ? "Leave it empty to keep the stored one."
      : !preset.apiKeyEnv && "Leave it empty for none.";
    key = await ask(screen, {
      title: "Paste your API key",
      note: `It is stored in ${home}, for this user only. ${optional || ""}`,
      masked: true,
      check: (text) =>
        /[^!-~]/.test(text) ? "A key has no spaces or non-ASCII characters." : optional ? undefined : required(text),
    });
    if (key === undefined) return undefined;
  }
  model.name = await ask(screen, { title: "The model's name", initial: preset.name, check: required });
  return model.name ? { model, key: key || undefined } : undefined;
}

/** A key is tried from the environment, so that a wrong one never replaces a stored one that works. */
const TRIAL_KEY = "DESKHAND_TRIAL_KEY";

async function works(screen: Screen, { home, config }: Setup, { model, key }: Choice): Promise<boolean> {
  const stop = new AbortController();
  let doing = "Testing the connection";
  const close = screen.open({
    view(width) {
      screen.update(100);
      const rows = wrap(`${spinner(Date.now())} ${shown(doing)}`, width);
      return { rows, cursor: { x: 1, y: 0 }, below: [dim("  Esc cancels")] };
    },
    key: ({ name }) => (name === "escape" || name === "ctrl+c" ? stop.abort() : undefined),
  });
  try {
    const { checkModel } = await import("../model/index.ts");
    if (key) process.env[TRIAL_KEY] = key;
    const tried = { ...config, model: { ...model, apiKeyEnv: key && TRIAL_KEY } };
    const report: Parameters<typeof checkModel>[1] = (event) => {
      if (event.type === "progress") doing = progressText(event);
      if (event.type === "warning") say(screen, event.message);
    };
    const id = await checkModel({ home, config: tried }, report, stop.signal);
    say(screen, `${glyph.done} ${id} answers.`, green);
    return true;
  } catch (error) {
    // Some providers quote the key that they refuse.
    const message = key ? messageOf(error).replaceAll(key, "***") : messageOf(error);
    if (!stop.signal.aborted) say(screen, `${glyph.failed} ${message}`, red);
    return false;
  } finally {
    delete process.env[TRIAL_KEY];
    close();
  }
}

function save({ home }: Setup, { model, key }: Choice): void {
  editConfig(home, join(home, CONFIG_FILE), (document) => {
    const before: ModelConfig = document.toJS()?.model ?? {};
    const same = before.provider === model.provider && before.baseUrl === model.baseUrl;
    if (same) document.setIn(["model", "name"], model.name);
    else document.set("model", document.createNode(model));
  });
  if (!key) return;
  storeKey(home, resolveEndpoint({ ...model, apiKeyEnv: TRIAL_KEY }, home, { [TRIAL_KEY]: key }).baseUrl, key);
}
