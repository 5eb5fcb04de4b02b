import { join } from "node:path";
import prettyBytes from "pretty-bytes";
import { asAscii } from "../agent/full-width.ts";
import { storedKey, storeKey } from "../config/credentials.ts";
import { CONFIG_FILE, type Setup } from "../config/load.ts";
import { problemWith } from "../config/problem.ts";
import { editConfig } from "../config/save.ts";
import { configSchema, type ModelConfig, PROVIDERS, type Provider } from "../config/schema.ts";
import { trust, type Untrusted } from "../config/trust.ts";
import { t } from "../messages/telling.ts";
import { type Endpoint, resolveEndpoint } from "../model/endpoint.ts";
import { DEFAULT_LOCAL_MODEL } from "../model/local/install.ts";
import { listModels } from "../model/names.ts";
import { PRESETS } from "../model/presets.ts";
import { createSend } from "../platform/network.ts";
import { attempt, say } from "./attempt.ts";
import { ask, choose } from "./dialogs.ts";
import { settleLlama } from "./install-llama.ts";
import { quoted } from "./lines.ts";
import type { Screen } from "./screen.ts";
import { dim, glyph, green } from "./theme.ts";

/** Settles trust and the model before a session. Gives `undefined` where the user leaves without a model. */
export async function prepare(screen: Screen, first: Setup, reload: () => Promise<Setup>): Promise<Setup | undefined> {
  const trusted = first.untrusted && (await askTrust(screen, first, first.untrusted));
  const setup = trusted ? await reload() : first;
  if (setup.config.model.provider ?? setup.config.model.baseUrl) return setup;
  return (await chooseModel(screen, setup)) && reload();
}

async function askTrust(screen: Screen, { home, project }: Setup, untrusted: Untrusted): Promise<boolean> {
  say(screen, t("terminal.untrusted_settings", { files: untrusted.files }));
  screen.print(quoted(untrusted.settings.trimEnd(), screen.width));
  const trusted = await choose(screen, {
    title: t("terminal.ask_trust"),
    note: t("terminal.about_trust"),
    guard: { text: "", key: () => {} },
    options: [
      { label: t("terminal.do_not_trust"), value: false, means: false },
      { label: t("terminal.trust"), value: true, means: true },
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
  const needs = { name: label, download: prettyBytes(downloadBytes), memory: prettyBytes(memoryBytes) };
  for (let selected = 0; ; ) {
    const provider = await choose(screen, {
      title: t("terminal.which_provider"),
      note: t("terminal.about_local", needs),
      selected,
      options: PROVIDERS.map((value) => ({
        label: t("model.provider", { label: PRESETS[value].label }),
        alias: PRESETS[value].label,
        value,
      })),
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

async function askLocal(screen: Screen, setup: Setup): Promise<Choice | undefined> {
  const { llamaServer, llamaArgs } = setup.config.model;
  if (!(await settleLlama(screen, setup))) return undefined;
  const name = await ask(screen, {
    title: t("terminal.which_local_model"),
    note: t("terminal.about_local_name"),
    initial: DEFAULT_LOCAL_MODEL.name,
    check: required,
  });
  if (!name) return undefined;
  const bare = name.replace(/^["“](.*)["”]$/, "$1");
  // A file's name may really have full-width characters.
  return { model: { provider: "local", name: /\.gguf$/i.test(bare) ? bare : asAscii(bare), llamaServer, llamaArgs } };
}

const required = (text: string) => (text ? undefined : t("terminal.required"));

async function askRemote(screen: Screen, setup: Setup, provider: Provider): Promise<Choice | undefined> {
  const { home } = setup;
  const preset = PRESETS[provider];
  const model: ModelConfig = { provider };
  if (!preset.apiKeyEnv) {
    model.baseUrl = await ask(screen, {
      title: t("terminal.server_address"),
      note: t("terminal.about_address"),
      initial: preset.baseUrl,
      check: (baseUrl) => problemWith(configSchema.shape.model, { baseUrl }),
      ascii: true,
    });
    if (!model.baseUrl) return undefined;
  }
  let key: string | undefined;
  if (preset.apiKeyEnv && process.env[preset.apiKeyEnv])
    say(screen, t("terminal.key_from_variable", { variable: preset.apiKeyEnv }), dim);
  else if (preset.apiKeyEnv || !preset.baseUrl) {
    const stored = storedKey(home, model.baseUrl ?? preset.baseUrl ?? "");
    const ifEmpty = stored ? "stored" : preset.apiKeyEnv ? undefined : "none";
    key = await ask(screen, {
      title: t("terminal.paste_key"),
      note: t("terminal.about_key", { home, ifEmpty }),
      masked: true,
      ascii: true,
      check: (text) => (/[^!-~]/.test(text) ? t("terminal.bad_key") : ifEmpty ? undefined : required(text)),
    });
    if (key === undefined) return undefined;
  }
  const choice = { model, key: key || undefined };
  model.name = await askName(screen, setup, choice, preset.name);
  return model.name ? choice : undefined;
}

/** One of the server's models, or any name where it lists none. */
async function askName(
  screen: Screen,
  { home, config }: Setup,
  choice: Choice,
  usual?: string,
): Promise<string | undefined> {
  const list = (_: unknown, signal: AbortSignal) =>
    listModels(endpointOf(choice, home), createSend(config.network), signal);
  const names = await attempt(screen, t("terminal.listing_models"), list, choice.key);
  if (!names) return undefined;
  const type = (initial?: string) =>
    ask(screen, { title: t("terminal.model_name"), initial, ascii: true, check: required });
  if (names.length === 0) return type(usual);
  const picked = await choose(screen, {
    title: t("terminal.which_model"),
    selected: names.indexOf(usual ?? ""),
    options: [...names.map((name) => ({ label: name, value: name })), { label: t("terminal.other_name"), value: "" }],
  });
  return picked === "" ? type() : picked;
}

/** A key is tried from the environment, so that a wrong one never replaces a stored one that works. */
const TRIAL_KEY = "DESKHAND_TRIAL_KEY";

/** The address and the key of a choice, which may have no name yet. */
function endpointOf({ model, key }: Choice, home: string): Endpoint {
  const named = { ...model, name: model.name ?? "unnamed", apiKeyEnv: key && TRIAL_KEY };
  return resolveEndpoint(named, home, { ...process.env, [TRIAL_KEY]: key });
}

async function works(screen: Screen, { home, config }: Setup, { model, key }: Choice): Promise<boolean> {
  const { checkModel } = await import("../model/index.ts");
  const tried = { home, config: { ...config, model: { ...model, apiKeyEnv: key && TRIAL_KEY } } };
  if (key) process.env[TRIAL_KEY] = key;
  const id = await attempt(
    screen,
    t("terminal.testing_connection"),
    (emit, signal) => checkModel(tried, emit, signal),
    key,
  );
  delete process.env[TRIAL_KEY];
  if (id) say(screen, `${glyph.done} ${t("terminal.model_answers", { model: id })}`, green);
  return id !== undefined;
}

function save({ home }: Setup, { model, key }: Choice): void {
  editConfig(home, join(home, CONFIG_FILE), (document) => {
    const before: ModelConfig = document.toJS()?.model ?? {};
    const same = before.provider === model.provider && before.baseUrl === model.baseUrl;
    if (same) document.setIn(["model", "name"], model.name);
    else document.set("model", document.createNode(model));
  });
  if (key) storeKey(home, endpointOf({ model, key }, home).baseUrl, key);
}
