import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { UsageError } from "../platform/errors.ts";
import { homeFolder } from "../platform/home.ts";
import { absolutePath, realPath } from "../platform/paths.ts";
import { readDecisions } from "./decisions.ts";
import { CONFIG_FILE } from "./file-name.ts";
import { type Config, configSchema, type Layer, type ModelConfig } from "./schema.ts";
import { HOOK_EVENTS } from "./sections/hooks.ts";
import { describeRisk, splitByRisk, type Untrusted } from "./trust.ts";

export { CONFIG_FILE };

/** Where Deskhand works and how it is set up. */
export interface Setup {
  home: string;
  /** The workspace, with links resolved. */
  project: string;
  config: Config;
  /** The file given with `--config`. */
  configFile?: string;
  /** The project's settings that were left out, because the user has not trusted them. */
  untrusted?: Untrusted;
}

export interface SetupOptions {
  home?: string;
  project?: string;
  file?: string;
  flags?: Layer | Layer[];
}

/** Later wins: the defaults, the home folder's file, the project's, `file`, `flags`. */
export async function loadSetup(options: SetupOptions = {}): Promise<Setup> {
  const home = options.home ?? homeFolder();
  const project = realPath(options.project ?? process.cwd());
  const configFile = options.file === undefined ? undefined : realPath(absolutePath(".", options.file));
  if (configFile && !existsSync(configFile)) throw new UsageError("config.missing", { path: configFile });

  const homeFile = join(home, CONFIG_FILE);
  const projectFiles = [join(project, ".mcp.json"), join(project, CONFIG_FILE)].filter(
    (file) => file !== homeFile && file !== configFile && existsSync(file),
  );
  const { safe, risky } = splitByRisk(await readLayers(projectFiles), project);
  const decisions = readDecisions(home, project);
  const risk = Object.keys(risky).length > 0 ? await describeRisk(projectFiles, risky) : undefined;
  const untrusted = risk?.hash === decisions.trusted ? undefined : risk;

  const layers: Layer[] = [
    await readLayers([homeFile].filter(existsSync)),
    safe,
    untrusted ? {} : risky,
    { permissions: { allow: decisions.allow } },
    await readLayers(configFile ? [configFile] : []),
    ...[options.flags ?? []].flat(),
  ];
  return { home, project, configFile, untrusted, config: configSchema.parse(layers.reduce(mergeLayers)) };
}

async function readLayers(files: string[]): Promise<Layer> {
  if (files.length === 0) return {};
  const { readConfigFile } = await import("./config-file.ts");
  const read = async (path: string): Promise<Layer> => {
    if (basename(path) === ".mcp.json") return { mcpServers: (await import("./pasted.ts")).readPastedFile(path) };
    return readConfigFile(path).value as Layer;
  };
  return (await Promise.all(files.map(read))).reduce(mergeLayers);
}

/** A section's keys replace one by one, but rules and hooks add up, so that no later file can lift a deny. */
function mergeLayers(earlier: Layer, later: Layer): Layer {
  const merged: Record<string, unknown> = { ...earlier };
  for (const [key, section] of Object.entries(later)) {
    if (section && typeof section === "object") merged[key] = { ...(merged[key] as object), ...defined(section) };
    else if (key === "language") merged[key] = section ?? merged[key];
  }
  const rules = (kind: "allow" | "deny"): string[] => [earlier, later].flatMap((of) => of.permissions?.[kind] ?? []);
  const hooks = HOOK_EVENTS.map((event) => [event, [earlier, later].flatMap((of) => of.hooks?.[event] ?? [])] as const);
  return {
    ...merged,
    // Left out where there are none, since a project's trust is kept as a hash of its merged settings.
    ...(merged.hooks !== undefined && { hooks: Object.fromEntries(hooks.filter(([, groups]) => groups.length > 0)) }),
    model: mergeModels(configSchema.shape.model.parse(earlier.model), configSchema.shape.model.parse(later.model)),
    permissions: { allow: rules("allow"), deny: rules("deny") },
  };
}

/** A layer that names another provider inherits nothing, and one with another address inherits no key to send there. */
export function mergeModels(earlier: ModelConfig, later: ModelConfig): ModelConfig {
  const before = earlier.provider ?? (earlier.baseUrl && "openai-compatible");
  if (later.provider && before && later.provider !== before) return later;
  const moves =
    (later.provider ?? before) === "openai-compatible" && later.baseUrl && later.baseUrl !== earlier.baseUrl;
  return { ...earlier, ...(moves && { apiKeyEnv: undefined }), ...defined(later) };
}

function defined<T extends object>(section: T): Partial<T> {
  return Object.fromEntries(Object.entries(section).filter(([, value]) => value !== undefined)) as Partial<T>;
}
