// What the background process shows: the pet, the tray icon and notifications.

import { drawPet, PET_GRID, type PetLook } from "../../companion/pet/sprite.ts";
import { remark } from "../../gui/remark.ts";
import { t } from "../../messages/telling.ts";
import { Failure } from "../../platform/errors.ts";
import { centre, crop, shift } from "../../vision/pixels.ts";
import { type Claim, NotTried, watch } from "../claim.ts";
import { hasNotificationService } from "../machine.ts";
import { assertGoingOn, assertUncovered, clickExactly, isOurs, type Stage, showOn } from "../stage.ts";
import { CARD, testCard, title } from "../window/layout.ts";
import { wrongPixelsAt } from "./screen.ts";

const LOOK: PetLook = { state: "idle" };
const NO_ACTIONS = { onOpenBoard() {}, onToggle() {}, onQuit() {} };
/** A notification that the system keeps back, as under Do Not Disturb, is waited for no longer than this. */
const NOTIFICATION_MS = 5000;

export const petClaim: Claim<Stage> = {
  id: "pet",
  name: remark("self_test.pet"),
  async attempt(stage) {
    const { display, onScreen } = await showOn(stage);
    // It stands on the test card, so that what shows through it is known, and is no other program's.
    const card = onScreen(CARD);
    assertUncovered(stage, card);
    const side = PET_GRID * Math.floor(card.height / PET_GRID);
    const place = { x: card.x, y: card.y, width: side, height: side };
    const sprite = drawPet(LOOK, 0, side);
    const wanted = crop(testCard(display.scale), shift(place, { x: -card.x, y: -card.y }));
    for (let at = 0; at < sprite.data.length; at += 4) {
      if (sprite.data[at + 3]) wanted.data.set(sprite.data.subarray(at, at + 4), at);
    }
    const pet = await stage.openPetWindow(process.env, NO_ACTIONS);
    try {
      pet.load([sprite], place);
      const wrong = await wrongPixelsAt(stage, place, wanted);
      if (wrong > 0) throw new Failure("self_test.pet_differs", { wrong });
      if (!isOurs(stage, stage.desktop.windowAt(centre(place)))) throw new Failure("self_test.pet_takes_clicks");
      await clickExactly(stage, centre(place));
    } finally {
      pet.close();
    }
    return remark("self_test.pet_passed");
  },
};

export const trayClaim: Claim<Stage> = {
  id: "tray",
  name: remark("self_test.tray"),
  async attempt(stage) {
    if (process.platform !== "win32") throw new NotTried("self_test.only_on_windows");
    await assertGoingOn(stage);
    const { hasOwnTrayIcon } = await import("./tray-win32.ts");
    const pet = await stage.openPetWindow(process.env, NO_ACTIONS);
    try {
      pet.describe?.(LOOK, title(), false);
      if (!hasOwnTrayIcon()) throw new Failure("self_test.no_tray_icon");
    } finally {
      pet.close();
    }
    return remark("self_test.tray_passed");
  },
};

export const notificationClaim: Claim<Stage> = {
  id: "notification",
  name: remark("self_test.notification"),
  async attempt(stage) {
    await assertGoingOn(stage);
    const showing = () => stage.desktop.windows().filter((window) => !window.minimized && !isOurs(stage, window));
    const before = new Set(showing().map(({ id }) => id));
    try {
      await stage.notify({ title: title(), body: t("self_test.notification_body") });
    } catch (cause) {
      const isAbsent = (cause as Failure).code === "platform.no_notify_send" || !(await hasNotificationService());
      throw isAbsent ? new NotTried("self_test.no_notification_service") : cause;
    }
    const hasAppeared = () => showing().some(({ id }) => !before.has(id));
    if (!(await watch(Math.min(stage.patienceMs, NOTIFICATION_MS), hasAppeared, Boolean))) {
      throw new NotTried("self_test.notification_unseen");
    }
    return remark("self_test.notification_passed");
  },
};
