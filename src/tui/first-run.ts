import { join } from "node:path";
import prettyBytes from "pretty-bytes";
import { storedKey, storeKey } from "../config/credentials.ts";
import { CONFIG_FILE, type Setup } from "../config/load.ts";
import { editConfig } from "../config/save.ts";
import { configSchema, type ModelConfig, PROVIDERS, type Provider } from "../config/schema.ts";
import { trust, type Untrusted } from "../config/trust.ts";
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

async function askLocal(screen: Screen, setup: Setup): Promise<Choice | undefined> {
  const { llamaServer, llamaArgs } = setup.config.model;
  if (!(await settleLlama(screen, setup))) return undefined;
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

async function askRemote(screen: Screen, setup: Setup, provider: Provider): Promise<Choice | undefined> {
  const { home } = setup;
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
  const names = await attempt(screen, "Asking for the list of models", list, choice.key);
  if (!names) return undefined;
  const type = (initial?: string) => ask(screen, { title: "The model's name", initial, check: required });
  if (names.length === 0) return type(usual);
  const picked = await choose(screen, {
    title: "Which of its models?",
    selected: names.indexOf(usual ?? ""),
    options: [...names.map((name) => ({ label: name, value: name })), { label: "Type another name", value: "" }],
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
  const id = await attempt(screen, "Testing the connection", (emit, signal) => checkModel(tried, emit, signal), key);
  delete process.env[TRIAL_KEY];
  if (id) say(screen, `${glyph.done} ${id} answers.`, green);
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
