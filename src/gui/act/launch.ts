import { statSync } from "node:fs";
import type { Program, Window } from "../../desktop/types.ts";
import { type Application, application } from "../../platform/application.ts";
import { withoutVariables, withVariables } from "../../platform/child-environment.ts";
import type { Detached } from "../../platform/detached.ts";
import { startDetached } from "../../platform/detached.ts";
import { Failure } from "../../platform/errors.ts";
import { missingLibraries } from "../../platform/missing-libraries.ts";
import { absolutePath, isInside, realPath } from "../../platform/paths.ts";
import { isBlank } from "../../vision/pixels.ts";
import { assertAvailable } from "../guards/available.ts";
import { blocksItsProgram } from "../guards/modal.ts";
import { identitiesOf, isHelperOf, isPath, programName, refersTo } from "../guards/whitelist.ts";
import { remark } from "../remark.ts";
import type { Arguments } from "../schema.ts";
import { brief } from "../see/elements.ts";
import type { Effect } from "./effect.ts";
import type { Step } from "./step.ts";
import { findWindow, titlesOf } from "./windows.ts";

/** A large program takes this many times the usual timeout to show a window. */
const START_PATIENCE = 6;
/** After a launcher has exited, how long to wait for a window before assuming that a running copy took over. */
const HANDOVER_MS = 1500;

export async function launch(
  step: Step,
  { program: name, args: given = [], cwd = "." }: Arguments<"launch">,
): Promise<Effect> {
  const { desktop, guard, project } = step.run;
  assertAvailable(desktop);
  const found = await applicationOf(step, name);
  const program: Program = { pid: 0, path: found?.file ?? name, args: [], ancestors: [] };
  // The model could write a program into the project under a listed name, so such a file also needs `execute`.
  const isCode = [found?.file, found?.shim].some(
    (file) =>
      file !== undefined &&
      isInside(project, realPath(file)) &&
      !guard.entries(step).some((entry) => isPath(entry) && refersTo(entry, file)),
  );
  if (found || !step.caller.ask) await guard.admit(step, program, { isCode });
  if (!found) throw new Failure("gui.no_program", { name: brief(name) });
  const { file } = found;
  const args = [...found.args, ...given];
  const folder = absolutePath(project, cwd);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Failure("gui.no_folder", { folder });
  const screen = desktop.displays().find(({ primary }) => primary)?.box ?? { x: 0, y: 0, width: 0, height: 0 };
  const middle = { x: screen.x + (screen.width >> 1), y: screen.y + (screen.height >> 1), width: 1, height: 1 };
  await step.confirm({ program }, `launch ${[file, ...args.map((arg) => JSON.stringify(arg))].join(" ")}`, middle);
  await step.begin([]);

  const known = desktop.windows();
  const forTree = step.config.locate.includes("accessibility") ? desktop.treeEnvironment : {};
  const env = withVariables(withoutVariables(process.env, step.config.secrets), { ...forTree, ...found.env });
  step.throwIfStopped();
  const started = await startProgram(file, args, folder, env);
  step.input.sent = true;
  guard.noteLaunch(started.pid, file);
  const window = await windowOf(step, file, started, known);
  if (isHelperOf(window.program, started.pid, file)) guard.noteLaunch(window.program.pid, file);
  await adopt(step, window);
  const isOld = known.some(({ id }) => id === window.id);
  const done = remark("gui.launched", {
    program: programName(program),
    runningCopy: isOld ? brief(window.title) : undefined,
  });
  return { done, before: [], proven: true };
}

/** Starts a program for the user to keep: it outlives the run. */
function startProgram(file: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<Detached> {
  return startDetached(file, args, cwd, { env, visible: true }).catch((error) => {
    throw error instanceof Failure ? error : new Failure("gui.not_started", { file, cause: error as Error });
  });
}

/** A bare name means the whitelist's path of that name, if it has one. */
export async function applicationOf(step: Step, name: string): Promise<Application | undefined> {
  const env = withoutVariables(process.env, step.config.secrets);
  if (isPath(name)) return application(absolutePath(step.run.project, name), env);
  const listed = step.run.guard.entries(step).find((entry) => isPath(entry) && refersTo(name, entry));
  return (listed ? await application(absolutePath(".", listed), env) : undefined) ?? application(name, env);
}

async function windowOf(step: Step, file: string, { pid, exit }: Detached, known: Window[]): Promise<Window> {
  const { desktop, guard } = step.run;
  const isCopy = ({ program }: Window): boolean =>
    identitiesOf(program).some((identity) => refersTo(programName({ ...program, path: file, args: [] }), identity));
  const isChild = ({ program }: Window): boolean =>
    [program, ...program.ancestors].some((process) => process.pid === pid);
  const began = performance.now();
  const deadline = began + START_PATIENCE * step.config.timeout * 1000;
  let exited: number | undefined;
  for (;;) {
    const windows = desktop.windows().filter(({ kind }) => kind !== "popup");
    const fresh = windows.filter(({ id }) => !known.some((old) => old.id === id));
    const code = exit();
    const own = fresh.find(isChild) ?? (code === undefined ? undefined : fresh.find(isCopy));
    if (own) return own;
    if (code !== undefined) exited ??= performance.now();
    const copies = code === 0 ? windows.filter(isCopy) : [];
    const retitled = copies.find(({ id, title }) => known.some((old) => old.id === id && old.title !== title));
    const waited = performance.now() - (exited ?? Number.POSITIVE_INFINITY) > HANDOVER_MS;
    if (retitled) return retitled;
    if (waited && copies.length === 1) return copies[0] as Window;
    if (waited && copies.length > 1) throw new Failure("gui.handed_over", { titles: titlesOf(copies) });
    // A stub, such as calc.exe, has the system start a program of another name, which is no child of its own.
    const others = waited && code === 0 ? fresh.filter((one) => one.kind === "normal" && !guard.isOwn(one)) : [];
    const listed = others.filter(({ program }) => guard.isListed(step, program));
    if (new Set(listed.map(({ program }) => program.pid)).size === 1) return listed[0] as Window;
    if (waited && code !== 0) {
      throw new Failure("gui.ended_without_window", { file, exit: code, missing: await missingLibraries(file, code) });
    }
    const blindness = fresh.some(({ program }) => program.pid === 0) && desktop.missingLibrary();
    if (blindness && performance.now() - began > step.config.timeout * 1000) throw blindness;
    if (performance.now() > deadline) {
      const names = [...new Set(others.map(({ program }) => programName(program)))];
      if (names.length > 0) throw new Failure("windows.other_program_showed", { file, names });
      throw new Failure("gui.no_window_shown", { file });
    }
    await step.pause("the program to show a window", 40);
  }
}

export async function focus(step: Step, { window: wanted }: Arguments<"focus">): Promise<Effect> {
  const window = await findWindow(step, wanted);
  await step.run.guard.admitWindow(step, window);
  await step.begin([]);
  await adopt(step, window);
  return { done: remark("gui.focused", { title: brief(window.title) }), before: [], proven: true };
}

async function adopt(step: Step, window: Window): Promise<void> {
  const { desktop, guard, scope } = step.run;
  await guard.admitWindow(step, window);
  const all = desktop.windows();
  scope.choose(window, all);
  // A question to the whole program may be about another document, so choosing this window does not mean it.
  step.run.expected.add(step.windows(all).filter((one) => one.id === window.id || !blocksItsProgram(one, all)));
  step.window = window;
  await step.bringForward(window);
  const deadline = performance.now() + Math.min(3, step.config.timeout) * 1000;
  while ((await step.look()).every(({ pixels }) => isBlank(pixels)) && performance.now() < deadline)
    await step.pause("the window to be drawn", 30);
  await step.settle();
}
