// Which tasks there are, and which of them are set aside.
import { createHash } from "node:crypto";
import { bugs } from "./sets/everyday-bugs.ts";
import { changes } from "./sets/everyday-changes.ts";
import { questions } from "./sets/everyday-questions.ts";
import { polyglot } from "./sets/polyglot.ts";
import { quixbugs } from "./sets/quixbugs.ts";
import { seeds } from "./sets/seeds.ts";
import type { Task } from "./task.ts";

export interface ListedTask extends Task {
  set: string;
  /** Kept for measuring. Tune the harness on the others only. */
  aside: boolean;
}

export async function listTasks(folders: { quixbugs?: string; polyglot?: string }): Promise<ListedTask[]> {
  const { desktop } = await import("./sets/desktop.ts");
  return [
    ...seeds.map((task) => ({ ...task, set: "seeds", aside: false })),
    ...desktop.map((task) => ({ ...task, set: "desktop", aside: false })),
    ...withThirdAside("everyday", [...bugs, ...changes, ...questions]),
    ...withThirdAside("quixbugs", folders.quixbugs ? quixbugs(folders.quixbugs) : []),
    ...withThirdAside("polyglot", folders.polyglot ? polyglot(folders.polyglot) : []),
  ];
}

/** The third whose names have the lowest SHA-256, so that nobody picks them. */
function withThirdAside(set: string, tasks: Task[]): ListedTask[] {
  const hash = ({ name }: Task): string => createHash("sha256").update(name).digest("hex");
  const lowest = tasks
    .map(hash)
    .sort()
    .slice(0, Math.round(tasks.length / 3));
  return tasks.map((task) => ({ ...task, set, aside: lowest.includes(hash(task)) }));
}
