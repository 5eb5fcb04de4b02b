import type { LanguageModelV4FinishReason } from "@ai-sdk/provider";
import { sentence } from "../messages/index.ts";
import { ModelFailure } from "./failure.ts";
import type { ModelEvent } from "./types.ts";

// The servers' own reasons, since the library calls every one that it does not know "other".
const BROKEN = /^(error|network_error|insufficient_system_resource|abort(ed)?|.*malformed_function_call)$/i;
const FILTERED = /^(content_filter.*|sensitive|refusal|safety|recitation|prohibited_content)$/i;
const OVERFLOWED = /^(model_context_window_exceeded|model_length)$/i;
const AT_LIMIT = /^(length|max_tokens)$/i;
const WHOLE = /^(stop|stop_sequence|eos|eos_token|end_turn|tool_calls?|tool_use)$/i;

/** How a reply ended. It throws for one that must not be used, so that none of its calls runs. */
export function readFinish(
  { unified, raw }: LanguageModelV4FinishReason,
  emit: (event: ModelEvent) => void,
): "whole" | "truncated" | "doubtful" {
  const said = raw ?? "";
  if (["interrupted", "error"].includes(unified) || BROKEN.test(said) || (unified === "other" && raw === undefined)) {
    throw new ModelFailure("transient", "model.reply_unfinished", { said });
  }
  if (FILTERED.test(said)) throw new ModelFailure("fatal", "model.reply_filtered", { said });
  if (unified === "content-filter") throw new ModelFailure("fatal", "model.reply_filtered", { said: "refusal" });
  if (OVERFLOWED.test(said)) throw new ModelFailure("overflow", "model.reply_overflowed", { said });
  if (unified === "length" || AT_LIMIT.test(said)) return "truncated";
  if (unified !== "other" || WHOLE.test(said)) return "whole";
  if (said) emit({ type: "warning", message: sentence("model.unknown_finish", { said }) });
  return "doubtful";
}
