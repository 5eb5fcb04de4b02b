import { loadSetup } from "../../src/config/load.ts";
import { loadFlow } from "../../src/flows/load.ts";
import { runFlow } from "../../src/flows/run.ts";
import { fakeDesktop } from "../support/fake-desktop.ts";
import { sandbox } from "../support/sandbox.ts";

export const widget = (role, name, line, more = {}) => ({
  ...{ role, name, box: { x: 20, y: 60 + 40 * line, width: 160, height: 24 } },
  ...more,
});

/** The flow f.yaml with the real hands, on a window "Desk" in memory. */
export function flowOnFakeDesktop(text, widgets, config = {}) {
  const box = sandbox({ "f.yaml": text });
  const fake = fakeDesktop();
  const window = fake.open({ title: "Desk", widgets });
  const gui = { whitelist: ["app"], locate: ["accessibility"], timeout: 0.4, confirm: false, ...config.gui };
  box.configure({ ...config, gui });
  const load = (options = {}) => loadFlow(box.path("f.yaml"), { project: box.project, ...options });
  const options = async () => ({
    setup: await loadSetup(box),
    signal: new AbortController().signal,
    desktop: fake.desktop,
  });
  return {
    ...{ box, fake, window, load, options },
    run: async (more = {}) => runFlow(load(), { ...(await options()), ...more }),
    clicks: () => fake.received.flatMap(({ what }) => /^click (.*)/.exec(what)?.[1] ?? []),
  };
}
