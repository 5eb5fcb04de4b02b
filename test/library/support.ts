import { onTestFinished } from "vitest";

/** The options that put an agent, a desktop or a flow in a sandbox, with none of this process's variables. */
export function within(box, more = {}) {
  const cleared = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  return { project: box.project, home: box.home, env: { ...cleared, ...box.env, DESKHAND_HOME: undefined, ...more } };
}

export async function closing(opening) {
  const opened = await opening;
  onTestFinished(opened.close);
  return opened;
}
