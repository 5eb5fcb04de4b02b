import { expect, test } from "vitest";
import { workbench } from "../files/workbench.ts";
import { describeWith } from "../support/needs.ts";

const project = workbench("shell", ["execute"]);

async function started(box, command) {
  const text = await box.text("run", { command, interactive: true });
  const id = /with id (\d+)/.exec(text)?.[1];
  return { text, type: (keys) => box.text("input", { id, text: keys }) };
}

test("an installer's question is answered on a real terminal", async () => {
  const { text, type } = await started(
    project(),
    'test -t 0 && read -p "Go on? [y/n] " answer </dev/tty; echo "got $answer"; exit 3',
  );
  expect(text).toMatch(/^Go on\? \[y\/n]\n\[Running with id/);
  expect(await type("y")).toBe("Go on? [y/n] y\ngot y\n[Exit code 3.]");
});

describeWith(["python3"], "with Python", () => {
  test("a REPL keeps its state, takes Ctrl+C, and ends at Ctrl+D", async () => {
    const { type } = await started(project(), "python3 -q");
    await type("x = '你好'\n");
    expect(await type("print(x * 2)")).toBe(">>> print(x * 2)\n你好你好\n>>>\n[Still running.]");
    await type("while 1: print(end='.', flush=True); __import__('time').sleep(60)\n\n");
    expect(await type("\x03")).toContain("KeyboardInterrupt");
    expect(await type("len(x)")).toContain("\n2\n");
    expect(await type("\x04")).toContain("[Exit code 0.]");
  });

  test("a debugger steps", async () => {
    const { type } = await started(project({ "a.py": "total = 6 * 7\nprint('end')\n" }), "python3 -m pdb a.py");
    await type("next");
    expect(await type("p total")).toContain("\n42\n(Pdb)");
  });
});

test("a wildcard does not allow a terminal, and what is typed is held to the denies", async () => {
  const narrow = project({}, { permissions: { allow: ["shell__run(sh *)"] } });
  expect((await started(narrow, "sh")).text).toContain("needs approval");
  const box = project({ "d/a": "kept" }, { permissions: { allow: ["execute"], deny: ["shell__run(mv *)"] } });
  const { type } = await started(box, "sh");
  expect(await type("mv d e")).toContain("denies it");
  expect(await type("rm -rf d")).toContain("needs approval");
  box.scope.mode = "plan";
  expect(await type("echo gone >d/a")).toContain("planning");
  expect(box.read("d/a")).toBe("kept");
});

test("a command without a terminal says that it takes no input", async () => {
  const box = project();
  const [, id] = /with id (\d+)/.exec(await box.text("run", { command: "sleep 30", background: true }));
  expect(await box.text("input", { id, text: "y" })).toContain("interactive");
});
