import type { Setup } from "../../config/load.ts";
import type { ModelConfig } from "../../config/schema.ts";
import { sentence } from "../../messages/index.ts";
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
    yield { name: "model", status: "ok", detail: sentence("doctor.model_answers", { id }) };
    yield await toolCallFinding(setup, mode, fault);
  } catch (error) {
    const fix = sentence("doctor.fix_model");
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
  const lines = [...faults].map(([mode, fault]) =>
    sentence("doctor.tool_call_mode", { mode, isInUse: mode === inUse, fault }),
  );
  const finding = { name: "tool calls", detail: lines.join("\n") };
  if (!faultInUse) return { ...finding, status: "ok" };
  const working = MODES.find((mode) => !faults.get(mode));
  const fix = sentence("doctor.fix_tool_calls", { mode: working });
  return { ...finding, status: "fail", fix };
}

function speedFinding(setup: Setup, changes: ModelConfig): Promise<Finding> {
  const measure = () => withModel(setup, { ...changes, toolCalls: "native" }, measureSpeed);
  return check("model speed", sentence("doctor.fix_speed"), measure, "warn")();
}

function instructionsFinding(home: string): Finding {
  const name = "llama.cpp";
  const found = vectorInstructions(readText(serverLogFile(home)));
  if (!found) return { name, status: "ok", detail: sentence("doctor.instructions_unknown") };
  if (found.unused.length === 0)
    return { name, status: "ok", detail: sentence("doctor.instructions_used", { names: found.used }) };
  return {
    name,
    status: "warn",
    detail: sentence("doctor.instructions_unused", { names: found.unused }),
    fix: sentence("doctor.fix_instructions"),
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
