// Tries the desktop's claims, and leaves the desktop as it found it.
import { randomUUID } from "node:crypto";
import { openPetWindow } from "../companion/pet/index.ts";
import { childEnvironment } from "../config/child-environment.ts";
import type { Setup } from "../config/load.ts";
import { openDesktop } from "../desktop/index.ts";
import type { Desktop, Display } from "../desktop/types.ts";
import { Failsafe } from "../gui/guards/failsafe.ts";
import { MouseLock } from "../gui/guards/mouse-lock.ts";
import { remark } from "../gui/remark.ts";
import type { Code } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import { notify } from "../platform/notify.ts";
import { readLines } from "../vision/ocr.ts";
import { centre } from "../vision/pixels.ts";
import { type Claim, type Line, NotTried, outcomeOfError, tryClaim } from "./claim.ts";
import { notificationClaim, petClaim, trayClaim } from "./claims/companion.ts";
import { failsafeClaim, typingClaims } from "./claims/keyboard.ts";
import { ocrClaims, treeClaims } from "./claims/reading.ts";
import { monitorClaims, windowClaim } from "./claims/screen.ts";
import type { Stage } from "./stage.ts";
import { startWindow } from "./window/remote.ts";

const PATIENCE_MS = 10_000;
const NO_WINDOW: Code[] = ["self_test.window_not_listed", "self_test.window_ended"];

/** The window is first. The notification is last, since it might cover the window. */
export function desktopClaims(displays: (Display | undefined)[]): Claim<Stage>[] {
  return [
    windowClaim,
    ...displays.flatMap((display, at) => monitorClaims(at + 1, display)),
    ...typingClaims,
    failsafeClaim,
    petClaim,
    ...treeClaims(),
    ...ocrClaims,
    trayClaim,
    notificationClaim,
  ];
}

export async function* tryDesktop(setup: Setup, scratch: string, signal: AbortSignal): AsyncIterable<Line> {
  using opened = new DisposableStack();
  let stage: Stage;
  try {
    stage = await openStage(setup, scratch, opened);
  } catch (error) {
    yield { id: windowClaim.id, name: windowClaim.name, ...outcomeOfError(error), ms: 0 };
    yield* desktopClaims([undefined]).slice(1).map(withoutWindow);
    return;
  }
  const first = await tryClaim(windowClaim, stage, signal);
  yield first;
  for (const claim of desktopClaims(stage.desktop.displays()).slice(1)) {
    // Each would only wait for the window in vain, and fail for the same reason.
    yield NO_WINDOW.includes(first.reason.code) ? withoutWindow(claim) : await tryClaim(claim, stage, signal);
  }
}

function withoutWindow({ id, name }: Claim<Stage>): Line {
  return { id, name, status: "not tried", reason: remark("self_test.needs_window"), ms: 0 };
}

/** All that it opens goes into `opened`. The failsafe records its stops in `scratch`, and not in the user's home folder. */
export async function openStage({ home, config }: Setup, scratch: string, opened: DisposableStack): Promise<Stage> {
  const desktop = opened.adopt(await openAvailableDesktop(), (one) => one.close());
  const state = desktop.unavailable();
  if (state) throw new NotTried("gui.unavailable", { state });
  const lock = opened.adopt(new MouseLock(home), (one) => one.release());
  if (!lock.tryTake()) throw new NotTried("self_test.mouse_held");

  const pointer = desktop.pointer();
  const focused = desktop.focused();
  opened.defer(() => {
    if (desktop.unavailable()) return;
    desktop.releaseAll();
    desktop.movePointer(pointer);
    if (focused) desktop.focus(focused);
  });
  // A pointer that merely rests in the corner, as on a machine with no mouse or in a new Wine, is no wish to stop.
  const [display] = desktop.displays();
  if (display) desktop.movePointer(centre(display.box));
  const failsafe = opened.adopt(new Failsafe({ home: scratch }), (one) => one.close());
  await failsafe.arm(randomUUID());
  const window = opened.adopt(await startWindow(childEnvironment(config)), (one) => one.close());
  const typingMs = config.gui.typingMilliseconds;
  return { desktop, window, failsafe, readLines, openPetWindow, notify, typingMs, patienceMs: PATIENCE_MS };
}

function openAvailableDesktop(): Promise<Desktop> {
  return openDesktop().catch((error) => {
    const code = error instanceof Failure && error.code;
    // A PC with no desktop for Deskhand has no fault.
    throw code === "desktop.no_display" || code === "desktop.wayland" ? new NotTried(code) : error;
  });
}
