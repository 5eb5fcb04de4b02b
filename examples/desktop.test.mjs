// A test of a desktop program. It needs cmake-gui. A test that fails leaves a page of its steps in traces/.
//   node --test desktop.test.mjs
import assert from "node:assert/strict";
import { test } from "node:test";
import { openDesktop } from "deskhand";

function desktopTest(name, steps) {
  test(name, async (t) => {
    const desktop = await openDesktop({ whitelist: ["cmake-gui"], confirm: false });
    try {
      await steps(desktop);
    } catch (error) {
      t.diagnostic(`Trace: ${await desktop.saveTrace(`traces/${name}.html`)}`);
      throw error;
    } finally {
      await desktop.close();
    }
  });
}

desktopTest("CMake keeps the folder that is typed", async (desktop) => {
  const field = { near: "Where is the source code" };
  await desktop.launch({ program: "cmake-gui", expect: { text: "Where is the source code" } });
  await desktop.type({ text: "/projects/hello", into: field, replace: true });
  const { value } = await desktop.read(field);
  assert.equal(value, "/projects/hello");
});
