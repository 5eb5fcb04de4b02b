// The agents that can be given a task: Deskhand from source or as an executable, and pi.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Setup } from "../../src/config/load.ts";
import { chosenProvider, resolveEndpoint } from "../../src/model/endpoint.ts";
import { findLlamaServer } from "../../src/model/local/install.ts";
import { selfCommand } from "../../src/platform/self.ts";
import { installPeers, PI_ENVIRONMENT } from "../peers/agents.ts";
import type { Box, Task } from "./task.ts";

const PI = "@earendil-works/pi-coding-agent";
const PI_VERSION = "1.11.0";

export interface Account {
  answer: string;
  steps: number;
  /** The model's own calls. */
  calls: number;
  tokensIn: number;
  tokensCached: number;
  tokensOut: number;
  /** Why the agent itself says that it failed. */
  error?: string;
}

export interface EvalAgent {
  name: string;
  /** Writes its config into the box, and gives the program and its arguments. */
  prepare(box: Box, task: Task, prompt: string, config?: object): string[];
  /** Reads the events that it printed, one JSON object on each line. */
  read(events): Account;
}

/** `deskhand` is the source tree, `pi` is installed into `cache`, and `NAME=PATH` is a Deskhand executable. */
export function agentNamed(given: string, setup: Setup, cache: string): EvalAgent {
  if (given === "pi") return pi(setup, cache);
  const [name, path] = given.split(/=(.*)/s);
  if (!path && name !== "deskhand")
    throw new Error(`There is no agent "${name}". Use deskhand, pi or NAME=EXECUTABLE.`);
  const { command, args } = path ? { command: resolve(path), args: [] } : selfCommand([]);
  return deskhand(name, [command, ...args], setup);
}

function deskhand(name: string, program: string[], setup: Setup): EvalAgent {
  const help = spawnSync(program[0], [...program.slice(1), "run", "--help"], { encoding: "utf8", env: {} });
  if (help.status !== 0) throw new Error(`${program[0]} does not run: ${help.error?.message ?? help.stderr}`);
  return {
    name,
    prepare(box, { allow = ["write", "execute"], check }, prompt, config) {
      const { network, limits } = setup.config;
      box.configure({
        model: modelFor(box, setup),
        network,
        limits: { ...limits, minutes: undefined },
        permissions: { allow },
        ...config,
      });
      return [
        ...program,
        "run",
        prompt,
        "--json",
        ...(check && help.stdout.includes("--check") ? ["--check", check] : []),
      ];
    },
    read(events) {
      const steps = events.filter(({ type }) => type === "step");
      const result = events.find(({ type }) => type === "result");
      const total = (field: string): number => steps.reduce((sum, { usage }) => sum + usage[field], 0);
      return {
        answer: result?.text ?? "",
        steps: steps.length,
        calls: events.slice(events.indexOf(steps[0])).filter(({ type }) => type === "tool_start").length,
        tokensIn: total("inputTokens"),
        tokensCached: total("cachedTokens"),
        tokensOut: total("outputTokens"),
        error: result?.status === "done" ? undefined : (result?.error?.code ?? result?.cause ?? result?.status),
      };
    },
  };
}

/** The user's model, as settings and variables that work from a temporary home. */
function modelFor(box: Box, { home, config }: Setup) {
  if (chosenProvider(config.model) === "local") {
    mkdirSync(join(home, "models"), { recursive: true });
    symlinkSync(join(home, "models"), join(box.home, "models"), "junction");
    const { name } = config.model;
    const llamaServer = findLlamaServer(config.model, home);
    return { ...config.model, llamaServer, name: /[\\/].*\.gguf$/i.test(name) ? resolve(name) : name };
  }
  const { apiKey } = resolveEndpoint(config.model, home, process.env);
  if (apiKey) box.env.EVAL_KEY = apiKey;
  return { ...config.model, apiKeyEnv: apiKey && "EVAL_KEY" };
}

function pi({ config, home }: Setup, cache: string): EvalAgent {
  if (chosenProvider(config.model) === "local")
    throw new Error("pi needs an address. Start llama-server yourself, and pass --base-url.");
  const {
    baseUrl,
    name: id,
    apiKey = "none",
    protocol,
    contextWindow,
  } = resolveEndpoint(config.model, home, process.env);
  installPeers(cache, [`${PI}@${PI_VERSION}`]);
  return {
    name: "pi",
    prepare(box, _task, prompt) {
      const api = { anthropic: "anthropic-messages", responses: "openai-responses" }[protocol] ?? "openai-completions";
      const providers = { eval: { baseUrl, api, apiKey, models: [{ id, contextWindow }] } };
      box.write("../.pi/agent/models.json", JSON.stringify({ providers }));
      Object.assign(box.env, PI_ENVIRONMENT);
      const program = join(cache, "node_modules", PI, "dist/bundle/cli.js");
      return [process.execPath, program, "--provider", "eval", "--model", id, "--mode", "json", "--print", prompt];
    },
    read(events) {
      const replies = events
        .filter(({ type, message }) => type === "message_end" && message.role === "assistant")
        .map(({ message }) => message);
      const total = (field: string): number => replies.reduce((sum, { usage }) => sum + (usage?.[field] ?? 0), 0);
      const last = replies.at(-1);
      return {
        answer: (last?.content ?? []).map(({ text = "" }) => text).join(""),
        steps: replies.length,
        calls: replies.flatMap(({ content }) => content).filter(({ type }) => type === "toolCall").length,
        tokensIn: total("input") + total("cacheRead"),
        tokensCached: total("cacheRead"),
        tokensOut: total("output"),
        error: last?.stopReason === "error" ? "model" : undefined,
      };
    },
  };
}
