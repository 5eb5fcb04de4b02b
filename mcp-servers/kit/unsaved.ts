import { Failure } from "../../src/platform/errors.ts";
import { shownPath } from "../../src/platform/paths.ts";
import type { Subject } from "../../src/policy/decide.ts";
import type { CallContext } from "./tool.ts";

/** Throws if the user's editor holds unsaved changes to one of these files. */
export async function refuseIfUnsaved(subjects: Subject[], project: string, ask: CallContext["ask"]): Promise<void> {
  const overwrites = subjects.flatMap((subject) => (subject.kind === "path" ? subject.path : []));
  if (overwrites.length === 0) return;
  const answer = await ask({ kind: "approval", title: "", preview: "", format: "text", rules: [], overwrites });
  if (answer.action === "cancel") throw new Failure("tool.editor_silent");
  if (answer.action === "decline") throw new Failure("tool.unsaved", { name: shownPath(project, answer.reason ?? "") });
}
