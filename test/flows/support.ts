import { loadFlow } from "../../src/flows/load.ts";
import { sandbox } from "../support/sandbox.ts";

/** `files` are written beside it, and the other options go to `loadFlow`. */
export function flowOf(text, given = {}, { files = {}, ...options } = {}) {
  const box = sandbox({ "f.yaml": text, ...files });
  return loadFlow(box.path("f.yaml"), { given, project: box.project, ...options });
}

export const FAILED = { status: "failed", message: "It is not there." };
export const ABSENT = { ...FAILED, timedOut: true };

/**
 * Stands in for the desktop. `done` gets a word for each action, and `answers` says by that word how the action ends:
 * an outcome, or a list with one for each time.
 */
export function scriptedHands(answers = {}) {
  const done = [];
  const notes = [];
  const perform = async ({ args }) => {
    const word = args.text ?? args.near ?? args.keys ?? args.window;
    done.push(word);
    const answer = Array.isArray(answers[word]) ? answers[word].shift() : answers[word];
    return { status: "verified", message: "", value: `read ${word}`, ms: 30, waitedMs: 10, waits: [], ...answer };
  };
  const caller = { signal: new AbortController().signal };
  return { done, notes, perform, caller, note: (note) => notes.push(note) };
}
