// A small model can fall into writing one thing again and again, which on a processor wastes minutes.
import type { ModelCall, ModelEvent, ModelReply, ModelRequest } from "../types.ts";

const FEWEST_REPEATS = 6;
const FEWEST_CHARACTERS = 600;
const LONGEST_PERIOD = 400;

/** Whether the text ends in one piece, repeated many times. */
export function isLooping(text: string): boolean {
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    const length = Math.max(FEWEST_CHARACTERS, period * FEWEST_REPEATS);
    if (length > text.length) return false;
    if (text.slice(period - length) === text.slice(-length, -period)) return true;
  }
  return false;
}

/** Makes the call, and ends a reply that loops as if it had reached the output limit. */
export async function cutWhenLooping(
  call: ModelCall,
  request: ModelRequest,
  emit: (event: ModelEvent) => void,
): Promise<ModelReply> {
  const looping = new AbortController();
  let text = "";
  const watch = (event: ModelEvent): void => {
    emit(event);
    if (event.type === "retry") text = "";
    if (event.type !== "text") return;
    text += event.delta;
    if (isLooping(text)) looping.abort();
  };
  try {
    return await call({ ...request, signal: AbortSignal.any([request.signal, looping.signal]) }, watch);
  } catch (error) {
    if (request.signal.aborted || !looping.signal.aborted) throw error;
    // A server counts tokens only at the end of a reply.
    const usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };
    return { message: { role: "assistant", text, reasoning: [], calls: [] }, usage, truncated: true };
  }
}
