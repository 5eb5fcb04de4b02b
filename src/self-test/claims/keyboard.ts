// Typing, and the failsafe, which must let go of a key that is held.
import { randomUUID } from "node:crypto";
import { type Remark, remark } from "../../gui/remark.ts";
import { Failure } from "../../platform/errors.ts";
import { centre } from "../../vision/pixels.ts";
import { type Claim, watch } from "../claim.ts";
import { assertKeyboard, type Shown, type Stage, showOn, takeKeyboard } from "../stage.ts";

/** Doubled letters, capitals, and the signs that keyboard layouts put on different keys. */
const ENGLISH = `Hello, Zoe_42: a@b.com "yes" (50%) {x|y} ~\\^`;
const CHINESE = "你好，世界。谢谢 OK 测试";

export const typingClaims: Claim<Stage>[] = [
  { id: "typing.english", name: remark("self_test.typing_english"), attempt: (stage) => tryTyping(stage, ENGLISH) },
  { id: "typing.chinese", name: remark("self_test.typing_chinese"), attempt: (stage) => tryTyping(stage, CHINESE) },
];

async function tryTyping(stage: Stage, typed: string): Promise<Remark> {
  const { desktop, window, patienceMs } = stage;
  const shown = await showOn(stage);
  await takeKeyboard(stage, shown);
  const characters = [...typed];
  for (const [at, character] of characters.entries()) {
    assertKeyboard(stage);
    await desktop.type(character, characters.slice(at + 1).join(""), stage.typingMs);
  }
  await watch(patienceMs, window.ask, ({ text }) => text === typed);
  // A last character that came twice shows only now.
  await desktop.catchUp(shown.window, { ms: patienceMs, frames: 1 });
  const { text } = await window.ask();
  if (text !== typed) throw new Failure("self_test.typed_wrong", { typed, arrived: text });
  return remark("self_test.typing_passed", { count: characters.length });
}

export const failsafeClaim: Claim<Stage> = {
  id: "failsafe",
  name: remark("self_test.failsafe"),
  async attempt(stage) {
    const { desktop } = stage;
    const shown = await showOn(stage);
    await takeKeyboard(stage, shown);
    assertKeyboard(stage);
    desktop.key("Shift", true);
    try {
      if (!(await shiftBecomes(stage, true))) throw new Failure("self_test.key_not_held");
      assertKeyboard(stage);
      await visitCorner(stage, shown);
    } finally {
      desktop.key("Shift", false);
    }
    return remark("self_test.failsafe_passed");
  },
};

/** Throws unless the failsafe trips and lets go of Shift. Afterwards it is armed again, for a new turn. */
async function visitCorner(stage: Stage, { display, window }: Shown): Promise<void> {
  const { desktop, failsafe, patienceMs } = stage;
  // One pixel short of the very corner, where some desktops have an action of their own.
  desktop.movePointer({ x: display.box.x + 1, y: display.box.y + 1 });
  try {
    const reason = await watch<Failure | undefined>(patienceMs, () => failsafe.signal.reason, Boolean);
    if (reason?.code !== "gui.stopped") throw reason ?? new Failure("self_test.not_stopped");
    // This is asked before the pointer comes back, at which Wine would let go of the key by itself.
    if (!(await shiftBecomes(stage, false))) throw new Failure("self_test.key_still_held");
  } finally {
    desktop.movePointer(centre(window.box));
    await failsafe.arm(randomUUID());
  }
}

function shiftBecomes({ window, patienceMs }: Stage, isDown: boolean): Promise<boolean> {
  return watch(patienceMs, async () => (await window.ask()).isShiftDown === isDown, Boolean);
}
