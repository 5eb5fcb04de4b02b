import { Failure } from "../../platform/errors.ts";
import type { Desktop } from "../types.ts";
import { Camera } from "./capture.ts";
import { Connection } from "./connection.ts";
import { Echo } from "./echo.ts";
import { Input } from "./input.ts";
import { petOn } from "./pet.ts";
import { displays, idleMs } from "./screen.ts";
import { focus, focused, isLocked, missingLibrary, ownTerminal, pointer, windowAt, windows } from "./windows.ts";

const RESPONSE_MS = 300;

function connect({ DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_TYPE }: NodeJS.ProcessEnv): Connection {
  if (!DISPLAY && (WAYLAND_DISPLAY || XDG_SESSION_TYPE === "wayland")) throw new Failure("desktop.wayland");
  if (!DISPLAY) throw new Failure("desktop.no_display");
  const server = new Connection(DISPLAY);
  // The server is asked, not the environment: an Xvfb inside a Wayland session works well.
  const isWayland = server.extension("XWAYLAND") !== 0;
  if (!isWayland && server.extension("XTEST")) return server;
  server.close();
  throw isWayland ? new Failure("desktop.wayland") : new Failure("desktop.no_xtest", { display: DISPLAY });
}

export function open(env: NodeJS.ProcessEnv = process.env): Desktop {
  const server = connect(env);
  const input = new Input(server);
  const camera = new Camera(server);
  const pet = petOn(server);
  let opened: Echo | undefined;
  const echo = (): Echo => {
    opened ??= new Echo(server.name);
    return opened;
  };
  return {
    unavailable: () => (!server.sync() ? "disconnected" : isLocked(server) ? "locked" : undefined),
    idleMs: () => idleMs(server),
    displays: () => displays(server),

    windows: () => windows(server),
    windowAt: (point) => windowAt(server, point),
    focused: () => focused(server),
    focus: (window) => focus(server, window),
    responds: async (window) => (await echo().ping(window, RESPONSE_MS)) ?? false,
    catchUp: (window, how) => echo().catchUp(window, how),
    missingLibrary,
    ownTerminal: () => ownTerminal(server),

    capture: (box, last) => camera.capture(box, last),
    releaseCaptureMemory: () => camera.close(),
    tree: async (window, budget) => (await import("./atspi/index.ts")).readTree(server, camera, env, window, budget),
    treeEnvironment: { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1", ACCESSIBILITY_ENABLED: "1" },

    pet,
    clipboard: async () => (await import("./selection.ts")).clipboard(server),
    readSelection: async (window, { select }) => (await import("./selection.ts")).readSelection(server, window, select),

    pointer: () => pointer(server),
    movePointer: (to) => input.move(to),
    button: (button, down) => input.button(button, down),
    click: (button) => input.click(button),
    scroll: (by) => input.scroll(by),
    key: (key, down) => input.key(key, down),
    type: (character, following) => input.type(character, following),
    releaseAll: () => input.releaseAll(),

    confirm: async (preview, signal) => (await import("./confirm.ts")).confirm(server.name, preview, signal),
    selectBox: async (...request) => (await import("./select.ts")).selectBox(server.name, ...request),

    close() {
      pet.raise();
      opened?.close();
      input.close();
      camera.close();
      server.close();
    },
  };
}
