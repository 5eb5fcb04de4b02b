import { open } from "../../src/desktop/x11/index.ts";
import { readAudit } from "../../src/gui/audit/log.ts";
import { contains } from "../../src/vision/pixels.ts";
import { cmakeModel, isConfigured, writeCmakeProject } from "../support/cmake.ts";
import { until } from "../support/display.ts";
import { startModel } from "../support/model.ts";
import { eventsOf, openSandbox } from "../support/sandbox.ts";

/** The control that each click of the job is meant for, in order. */
const CONTROLS = [
  ["button", "Browse Source"],
  ["button", "Browse Build"],
  ["button", "Configure"],
  ["combobox", ""],
  ["button", "Finish"],
];

/**
 * Configures a project in cmake-gui through the agent loop. `place` is where its window is put: [x, y, width, height].
 * Before each click, and unknown to the model, Qt is asked where the right control is, so that a wrong click shows.
 */
export async function configureThroughAgent(display, { tree, place }) {
  const box = openSandbox({}, display.env);
  const folders = writeCmakeProject(box.project);
  const desktop = open(display.env);
  const afterLaunch = async () => {
    const [x, y, width, height] = place;
    const { id } = desktop.windows()[0];
    await display.xdotool("windowsize", id, width, height, "windowmove", id, x, y);
    await until("the window to move", () => Math.abs(desktop.windows()[0].frame.x - x) <= 2);
  };
  const script = cmakeModel(folders, { afterLaunch });
  const meant = [];
  const model = await startModel(async (turn) => {
    const reply = await script(turn);
    if (/click|set/.test(reply.calls?.[0].name ?? "")) meant.push(await placeOf(desktop, CONTROLS[meant.length]));
    return reply;
  });
  try {
    box.configure({ gui: { whitelist: ["cmake-gui"], ...(!tree && { locate: ["template", "ocr"] }) } });
    const { stdout, stderr } = await box.run(["run", "Configure it.", "--json", "--allow", "gui", ...model.flags]);
    if (!stdout) throw new Error(stderr);
    const { text, session } = eventsOf(stdout).at(-1);
    const log = readAudit(session, box.home);
    const clicks = log.filter(({ action }) => action.name === "click" || action.name === "set");
    const wrong = clicks.filter(({ match }, at) => match && !contains(meant[at], match.point));
    return { said: text, configured: isConfigured(folders), wrong: wrong.map(({ summary }) => summary), log };
  } finally {
    // A launched program outlives its run.
    for (const pid of new Set(desktop.windows().map(({ program }) => program.pid))) process.kill(pid, "SIGKILL");
    await until("cmake-gui to close", () => desktop.windows().length === 0);
    desktop.close();
    model.close();
    box.remove();
  }
}

/** The same answer twice, since the window may still be laying itself out. */
function placeOf(desktop, [role, name]) {
  let last = "";
  return until(`the ${role} ${name}`, async () => {
    const window = desktop.windows().find(({ kind }) => kind !== "popup");
    const nodes = (await desktop.tree(window, { ms: 10_000, nodes: 1000 }))?.nodes;
    const box = nodes?.find((node) => node.role === role && node.name.startsWith(name))?.box;
    const isSame = JSON.stringify(box) === last;
    last = JSON.stringify(box);
    return isSame && box;
  });
}
