// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { describe, expect, test } from "vitest";
import { replay } from "../../src/flows/replay.ts";
import { UsageError } from "../../src/platform/errors.ts";
import { ABSENT, FAILED, flowOf, scriptedHands } from "./support.ts";

const withSteps = (steps) => `version: 1\napp: a\nsteps:\n${steps}\n`;

async function play(steps, answers = {}, files = {}) {
  const hands = scriptedHands(answers);
  return { ...hands, ...(await replay(flowOf(withSteps(steps), {}, { files }), hands)) };
}

describe("else", () => {
  const steps = `  - if: Offer
    then:
      - read: {near: Price, as: price}
    else:
      - read: {near: List, as: price}
  - type: \${price}`;

  test("runs where the condition does not come true, and what both branches read is known after them", async () => {
    expect((await play(steps)).done).toEqual(["Offer", "Price", "read Price"]);
    const other = await play(steps, { Offer: ABSENT });
    expect(other.done).toEqual(["Offer", "List", "read List"]);
    expect(other.values).toEqual({ price: "read List" });
    expect(other.notes).toMatchObject([{ status: "skipped", origin: { line: 6 } }]);
  });

  test("does not run where the condition could not be judged", async () => {
    expect(await play(steps, { Offer: FAILED })).toMatchObject({ status: "failed", done: ["Offer"] });
  });
});

describe("retry", () => {
  const steps = "  - click: Send\n    retry: 2\n  - click: Next";

  test("tries a failed step again, as often as it says", async () => {
    expect(await play(steps, { Send: [FAILED, FAILED] })).toMatchObject({
      status: "done",
      message: "",
      done: ["Send", "Send", "Send", "Next"],
    });
    expect(await play(steps, { Send: FAILED })).toMatchObject({
      message: 'f.yaml:4: click "Send": It is not there.',
      done: ["Send", "Send", "Send"],
    });
  });

  test.each(["refused", "stopped"])("does not repeat what was %s", async (status) => {
    expect((await play(steps, { Send: { status } })).done).toEqual(["Send"]);
  });
});

describe("repeat", () => {
  const steps = "  - repeat:\n      until: Last page\n      max: 2\n      steps:\n        - click: Next";

  test("looks before each round and after the last", async () => {
    expect((await play(steps)).done).toEqual(["Last page"]);
    expect(await play(steps, { "Last page": [ABSENT, ABSENT] })).toMatchObject({
      status: "done",
      done: ["Last page", "Next", "Last page", "Next", "Last page"],
    });
  });

  test("fails when its rounds are used up", async () => {
    const { status, message, done } = await play(steps, { "Last page": ABSENT });
    expect([status, done.length]).toEqual(["failed", 5]);
    expect(message).toMatch(/^f\.yaml:4: repeat until text "Last page": It did not come true in 2 rounds/);
  });
});

describe("call", () => {
  const files = {
    "parts/sign-in.yaml": `version: 1
app: b
params: {user: , count: 007}
steps:
  - type: \${user} \${count}
  - read: {near: Ticket, as: ticket}
finally:
  - key: Escape
`,
  };
  const steps = `  - read: {near: Name, as: name}
  - call: {flow: parts/sign-in, with: {user: "\${name}"}}
  - type: \${ticket}`;

  test("hands over values, takes back what was read, and needs the other flow's programs too", async () => {
    expect(await play(steps, {}, files)).toMatchObject({
      done: ["Name", "read Name 007", "Ticket", "Escape", "read Ticket"],
      values: { name: "read Name", ticket: "read Ticket" },
    });
    expect(flowOf(withSteps(steps), {}, { files }).programs).toEqual(["a", "b"]);
  });

  test("a failure names the called file's line, after its finally has run", async () => {
    const { message, done } = await play(steps, { Ticket: FAILED }, files);
    expect(message).toMatch(/^parts\/sign-in\.yaml:6: read near "Ticket"/);
    expect(done.at(-1)).toBe("Escape");
  });

  test("a flow that the rules hide is not read", () => {
    expect(() => flowOf(withSteps(steps), {}, { files, mayRead: () => false })).toThrow(
      "do not let parts/sign-in.yaml",
    );
  });
});

test.each([
  ["  - if: A\n    then: [click: B]\n    else: C", /f\.yaml:6: else needs a list of steps/],
  ["  - if: A\n    then: [click: B]\n  - else: [click: C]", /f\.yaml:6: else belongs to an if/],
  ["  - click: A\n    retry: often", /f\.yaml:5: retry/],
  ["  - repeat: {until: A, steps: [click: B]}", /f\.yaml:4: repeat\.max: give the most rounds/],
  ["  - repeat: {max: 2, steps: [click: B]}", /f\.yaml:4: repeat\.until/],
  ["  - repeat: {until: A, max: 2}", /f\.yaml:4: steps needs a list/],
  ["  - repeat:\n      until: A\n      max: 2\n      steps:\n        - clik: B", /f\.yaml:8: .*Did you mean "click"/],
  ["  - call: nope", /f\.yaml:4: There is no flow "nope"/],
  ["  - call: f", /f\.yaml:4: f\.yaml would call itself/],
  ["  - call: g", /f\.yaml:4: g needs values\. Add: with: \{who: VALUE\}/],
  ["  - call: {flow: g, with: {who: a, whom: b}}", /f\.yaml:4: g\.yaml has no parameter "whom"/],
  ["  - call: bad", /f\.yaml:4: .*bad\.yaml:3: .*Nope/],
  ["  - click: A\nhandlers:\n  - click: B", /f\.yaml:6: a handler is written as/],
  ["  - click: A\nhandlers:\n  - if: B\n    then: [type: '${x}']", /f\.yaml:7: \$\{x\} is not a parameter/],
  ["  - click: A\neach_row:\n  - set: {text: A}", /f\.yaml:6: .*either value or checked/],
  ["  - click: A\nrecover:\n  - key: Nope", /f\.yaml:6: .*Nope/],
  ["  - type: ${x}\neach_row:\n  - click: A", /f\.yaml:4: \$\{x\} is not a parameter/],
])("fault %# is refused with its file and line", (steps, message) => {
  const files = {
    "g.yaml": "version: 1\nparams: {who: }\nsteps:\n  - type: ${who}\n",
    "bad.yaml": "version: 1\nsteps:\n  - key: Nope\n",
  };
  const load = () => flowOf(withSteps(steps), {}, { files, lenient: true });
  expect(load).toThrow(message);
  expect(load).toThrow(UsageError);
});

describe("a window of the program that comes over a step", () => {
  const covered = (cover) => ({ status: "refused", code: "gui.target_covered", data: { cover } });
  const own = covered({ kind: "window", title: "Tip" });
  const steps = "  - set: {text: A, value: B}\n  - click: Send\nhandlers:\n  - if: Tip\n    then: [key: Escape]";

  test("has a step that sets a value begun again, but never a click", async () => {
    expect(await play(steps, { A: [own], Send: [own] })).toMatchObject({
      done: ["A", "A", "Send"],
      steps: [{ status: "verified" }, { status: "failed" }],
    });
  });

  test("is not taken for another program's, which may be a person at work", async () => {
    const { done, steps: reports } = await play(steps, { A: [covered({ kind: "program", name: "mail" })] });
    expect([done, reports[0].status]).toEqual([["A"], "refused"]);
  });
});
