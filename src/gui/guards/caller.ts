import { sentence } from "../../messages/index.ts";
import { realPath } from "../../platform/paths.ts";
import { authorize } from "../../policy/authorize.ts";
import { decide, type Policy } from "../../policy/decide.ts";
import type { Caller } from "../types.ts";

type Given = Omit<Caller, "permit" | "checkRead"> & { tool?: string };

/** A caller that is judged by the permission rules. */
export function callerFrom(policy: Policy, { tool = "flow", ...given }: Given): Caller {
  const { ask, signal } = given;
  return {
    ...given,
    permit: (group, name) =>
      // Under the server's own name, the rule `gui` would answer for `execute` too.
      decide(
        group === "gui"
          ? { server: "gui", tool, group, subjects: [{ kind: "name", name }] }
          : { server: "shell", tool: "run", group },
        policy,
      ).verdict,
    async checkRead(path) {
      const subjects = [{ kind: "path" as const, path: realPath(path) }];
      const describe = () => ({ title: sentence("gui.read_title"), preview: path, format: "text" as const });
      const request = { server: "files", tool: "read", group: "read" as const, subjects, describe };
      await authorize(
        request,
        policy,
        async (question) => (await ask?.(question, signal)) ?? { action: given.watched ? "accept" : "cancel" },
      );
    },
  };
}
