import { sentence } from "../../messages/index.ts";
import { fitOutput } from "../../platform/output.ts";
import { textTokens } from "./context.ts";

/** The rest of the window is for the instructions, the tools and the work. */
const SHARE_OF_WINDOW = 0.6;

/** A prompt too long for the model keeps its two ends, and is kept whole in a file that the model may read. */
export function fitPrompt(text: string, window: number, home: string, warn: (message: string) => void): string {
  const excess = textTokens(text) / (window * SHARE_OF_WINDOW);
  if (excess <= 1) return text;
  const fitted = fitOutput(text, Math.floor(text.length / excess / 2), home);
  if (fitted !== text) warn(sentence("agent.prompt_too_long"));
  return fitted;
}
