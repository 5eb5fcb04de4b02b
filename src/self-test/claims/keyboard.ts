// Typing, and the failsafe, which must let go of a key that is held.
import { randomUUID } from "node:crypto";
import { Stopped } from "../../gui/guards/failsafe.ts";
import { type Remark, remark } from "../../gui/remark.ts";
import { Failure } from "../../platform/errors.ts";
import { centre } from "../../vision/pixels.ts";
import { type Claim, watch } from "../claim.ts";
import { assertKeyboard, type Stage, showOn, takeKeyboard } from "../stage.ts";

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
    const { desktop, window, failsafe, patienceMs } = stage;
    const shown = await showOn(stage);
    await takeKeyboard(stage, shown);
    const isShiftDown = async () => (await window.ask()).isShiftDown;
    assertKeyboard(stage);
    desktop.key("Shift", true);
    try {
      if (!(await watch(patienceMs, isShiftDown, Boolean))) throw new Failure("self_test.key_not_held");
      assertKeyboard(stage);
      // One pixel short of the very corner, where some desktops have an action of their own.
      desktop.movePointer({ x: shown.display.box.x + 1, y: shown.display.box.y + 1 });
      if (!(await watch(patienceMs, () => hasStopped(stage), Boolean))) throw new Failure("self_test.not_stopped");
      if (await watch(patienceMs, isShiftDown, (isDown) => !isDown)) throw new Failure("self_test.key_still_held");
    } finally {
      desktop.key("Shift", false);
      desktop.movePointer(centre(shown.window.box));
      await failsafe.arm(randomUUID());
    }
    return remark("self_test.failsafe_passed");
  },
};

function hasStopped({ failsafe }: Stage): boolean {
  try {
    failsafe.check();
    return false;
  } catch (error) {
    if (error instanceof Stopped && error.code === "gui.stopped") return true;
    throw error;
  }
}
