import type { Setup } from "../../config/load.ts";
import type { ModelConfig } from "../../config/schema.ts";
import { resolveEndpoint } from "../../model/endpoint.ts";
import { ModelFailure } from "../../model/failure.ts";
import { openModel } from "../../model/index.ts";
import { serverLogFile } from "../../model/local/index.ts";
import { LOG_INSTRUCTIONS, vectorInstructions } from "../../model/local/instructions.ts";
import type { Model, ModelEvent, ToolCallMode } from "../../model/types.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import type { Finding } from "../../platform/finding.ts";
import { isLoopback } from "../../platform/network.ts";
import { readText } from "../../platform/text.ts";
import { check } from "./check.ts";
import { measureSpeed, tryToolCall } from "./model-trials.ts";

const MODES: ToolCallMode[] = ["native", "text", "constrained"];
const TRIAL_SECONDS = 120;

/** Whether the model answers and can use a tool, and for one on this machine how fast it is. */
export async function* modelFindings(setup: Setup): AsyncIterable<Finding> {
  let started = false;
  let answered = false;
  try {
    const { id, mode, fault } = await withModel(setup, {}, async (model, signal) => {
      started = true;
      const fault = await tryToolCall(model, signal).catch(wordsOfRefusal);
      return { id: model.id, mode: model.toolCalls(), fault };
    });
    answered = true;
    yield { name: "model", status: "ok", detail: `${id} answers` };
    yield await toolCallFinding(setup, mode, fault);
  } catch (error) {
    const fix = 'Correct the model section of the config, or run "deskhand setup".';
    yield { name: "model", status: "fail", detail: messageOf(error), fix };
  }
  const isLocal = setup.config.model.provider === "local";
  // A slow build may be the very reason that no answer came.
  if (isLocal && started) {
    yield await speedFinding(setup, { llamaArgs: [...(setup.config.model.llamaArgs ?? []), ...LOG_INSTRUCTIONS] });
    yield instructionsFinding(setup.home);
  } else if (answered && isLoopback(new URL(resolveEndpoint(setup.config.model, setup.home, process.env).baseUrl))) {
    yield await speedFinding(setup, {});
  }
}

/** A server that refuses one way of calling tools may take another. Any other failure ends the trials. */
function wordsOfRefusal(error: unknown): string {
  if (error instanceof ModelFailure && error.code === "model.refused") return error.message;
  throw error;
}

async function toolCallFinding(setup: Setup, inUse: ToolCallMode, faultInUse: string | undefined): Promise<Finding> {
  const faults = new Map([[inUse, faultInUse]]);
  for (const toolCalls of MODES.filter((mode) => mode !== inUse)) {
    faults.set(toolCalls, await withModel(setup, { toolCalls }, tryToolCall).catch(messageOf));
  }
  const lines = [...faults].map(([mode, fault]) => `${mode}${mode === inUse ? " (in use)" : ""}: ${fault ?? "works"}`);
  const finding = { name: "tool calls", detail: lines.join("\n") };
  if (!faultInUse) return { ...finding, status: "ok" };
  const working = MODES.find((mode) => !faults.get(mode));
  const fix = working ? `Set model.toolCalls to ${working}.` : 'Choose another model with "deskhand setup".';
  return { ...finding, status: "fail", fix };
}

function speedFinding(setup: Setup, changes: ModelConfig): Promise<Finding> {
  const measure = () => withModel(setup, { ...changes, toolCalls: "native" }, measureSpeed);
  return check("model speed", "Close other programs, or choose a smaller model.", measure, "warn")();
}

function instructionsFinding(home: string): Finding {
  const name = "llama.cpp";
  const found = vectorInstructions(readText(serverLogFile(home)));
  if (!found) return { name, status: "ok", detail: "This build does not say which vector instructions it uses" };
  if (found.unused.length === 0)
    return { name, status: "ok", detail: `Uses ${found.used.join(", ") || "no vector instructions"}` };
  return {
    name,
    status: "warn",
    detail: `This build does not use the CPU's ${found.unused.join(", ")}, which can make it ten times slower.`,
    fix: 'Run "deskhand setup", choose the local model, and download llama.cpp\'s own build. Remove model.llamaServer first, if it is set.',
  };
}

/** Opens the model with `changes` to its config, for one trial with no retry and a time limit. */
async function withModel<T>(
  { home, config }: Setup,
  changes: ModelConfig,
  trial: (model: Model, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const stop = new AbortController();
  const timer = setTimeout(
    () => stop.abort(new Failure("model.no_answer", { seconds: TRIAL_SECONDS })),
    TRIAL_SECONDS * 1000,
  );
  // A check should not fetch gigabytes.
  const refuseDownload = (event: ModelEvent) => {
    if (event.type === "progress" && event.total) stop.abort(new Failure("model.not_downloaded"));
  };
  let model: Model | undefined;
  try {
    const changed = { ...config, model: { ...config.model, retries: 0, ...changes } };
    model = await openModel({ home, config: changed }, refuseDownload, stop.signal);
    return await trial(model, stop.signal);
  } catch (error) {
    throw stop.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    model?.close();
  }
}
