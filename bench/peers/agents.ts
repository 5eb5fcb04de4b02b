// How each agent is installed, configured and asked to read a file. Update checks and telemetry are off.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const PACKAGES = ["@openai/codex@0.177.3", "@earendil-works/pi-coding-agent@1.11.0", "opencode-linux-x64@1.19.6"];
const PROMPT = "Read the notes one after another.";
/** Turns off its telemetry and its check for updates. */
export const PI_ENVIRONMENT = { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" };

export interface Agent {
  name: string;
  /** Writes its config, and gives the command line and the variables to add. */
  prepare(home: string, url: string): { line: string[]; env: Record<string, string> };
  read(path: string): { name: string; arguments: object };
}

export function installPeers(folder: string, packages = PACKAGES): void {
  const stamp = join(folder, packages.join("+").replaceAll("/", "-"));
  if (existsSync(stamp)) return;
  write(join(folder, "package.json"), {});
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", ...packages], { cwd: folder });
  writeFileSync(stamp, "");
}

export function deskhand(executable: string): Agent {
  return {
    name: "Deskhand",
    prepare: (_home, url) => ({ line: [executable, "run", "--base-url", url, "--model", "bench", PROMPT], env: {} }),
    read: (path) => ({ name: "files__read", arguments: { path } }),
  };
}

/** Each peer as the command that npm installs. */
export function peers(folder: string): Agent[] {
  const modules = join(folder, "node_modules");
  // On the benchmark's own Node, a peer would share that file's pages with it, and be charged only a part of them.
  const node = join(folder, `node-${process.version}`);
  if (!existsSync(node)) copyFileSync(process.execPath, node);
  return [
    codex("Codex", [node, join(modules, "@openai/codex/bin/codex.js")]),
    pi([node, join(modules, "@earendil-works/pi-coding-agent/dist/bundle/cli.js")]),
    opencode(join(modules, "opencode-linux-x64/bin/opencode")),
  ];
}

/** The program that npm's `codex` command starts, without that command's Node process. */
export function bareCodex(folder: string): Agent {
  const program = "node_modules/@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex";
  return codex("Codex, binary alone", [join(folder, program)]);
}

function codex(name: string, command: string[]): Agent {
  return {
    name,
    prepare(home, url) {
      const config = `model = "bench"
model_provider = "bench"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", metrics_exporter = "none", trace_exporter = "none" }
features = { plugins = false, apps = false }
model_providers.bench = { name = "bench", base_url = "${url}", wire_api = "responses" }
`;
      write(join(home, ".codex/config.toml"), config);
      // Its sandbox would add to each step, and the others have none.
      return { line: [...command, "exec", "--sandbox", "danger-full-access", PROMPT], env: {} };
    },
    read: (path) => ({ name: "exec_command", arguments: { cmd: `cat ${path}` } }),
  };
}

function pi(command: string[]): Agent {
  return {
    name: "pi",
    prepare(home, baseUrl) {
      const bench = { baseUrl, api: "openai-completions", apiKey: "none", models: [{ id: "bench" }] };
      write(join(home, ".pi/agent/models.json"), { providers: { bench } });
      return {
        line: [...command, "--provider", "bench", "--model", "bench", "--print", PROMPT],
        env: PI_ENVIRONMENT,
      };
    },
    read: (path) => ({ name: "read", arguments: { path } }),
  };
}

function opencode(program: string): Agent {
  const off = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"];
  return {
    name: "opencode",
    prepare(home, baseURL) {
      const bench = { npm: "@ai-sdk/openai-compatible", options: { baseURL }, models: { bench: {} } };
      const config = { autoupdate: false, share: "disabled", model: "bench/bench", provider: { bench } };
      write(join(home, ".config/opencode/opencode.json"), config);
      return {
        // With a title, it does not ask the model for one.
        line: [program, "run", "--title", "bench", PROMPT],
        env: {
          ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
          npm_config_offline: "true",
        },
      };
    },
    read: (filePath) => ({ name: "read", arguments: { filePath } }),
  };
}

function write(path: string, content: string | object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
}
