// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way

import { parseDocument } from "htmlparser2";
import { expect, test, vi } from "vitest";
import { toJunit } from "../../src/flows/junit.ts";
import { replay } from "../../src/flows/replay.ts";
import { Refused } from "../../src/policy/authorize.ts";
import { flowOf } from "./support.ts";

const FLOW = `version: 1
app: a
steps:
  - read: {near: Total, as: total}
  - if: Offer
    then:
      - click: Decline
  - type: \${total}
  - click: Pay
finally:
  - click: Close
`;

/** Plays the flow, and answers an action by its text. */
async function play(outcomes = {}, options = {}) {
  const done = [];
  const perform = async ({ args }) => {
    done.push(args.text ?? args.near);
    return {
      status: "verified",
      message: "",
      value: "${x} 007",
      ms: 30,
      waitedMs: 10,
      waits: [],
      ...outcomes[done.at(-1)],
    };
  };
  const result = await replay(flowOf(FLOW), { perform, caller: { signal: new AbortController().signal }, ...options });
  return { ...result, done };
}

test("a value that was read is typed as it was, and comes out", async () => {
  const { status, done, values, steps } = await play();
  expect(done).toEqual(["Total", "Offer", "Decline", "${x} 007", "Pay", "Close"]);
  expect({ status, values }).toEqual({ status: "done", values: { total: "${x} 007" } });
  expect(steps[0]).toMatchObject({ line: 4, ms: 30, ownMs: 20 });
});

test("an if that does not come true skips its steps, but one that cannot be judged fails", async () => {
  const absent = await play({ Offer: { status: "failed", timedOut: true } });
  expect(absent.status).toBe("done");
  expect(absent.steps.slice(1, 3).map(({ status }) => status)).toEqual(["absent", "skipped"]);
  expect((await play({ Offer: { status: "failed", message: "The desktop is locked." } })).status).toBe("failed");
});

test("the first failure ends the flow, with its file and line, and only finally follows", async () => {
  const { status, message, done } = await play({ Decline: { status: "failed", message: "Near misses: No." } });
  expect({ status, message }).toEqual({ status: "failed", message: 'f.yaml:7: click "Decline": Near misses: No.' });
  expect(done).toEqual(["Total", "Offer", "Decline", "Close"]);
});

test("nothing follows a stop, a refusal, or a failure that the model takes over", async () => {
  expect(await play({ Total: { status: "stopped" } })).toMatchObject({ status: "stopped", done: ["Total"] });
  expect((await play({ Pay: { status: "refused" } })).done.at(-1)).toBe("Pay");
  expect((await play({ Pay: { status: "failed" } }, { handOver: true })).done.at(-1)).toBe("Pay");
});

test("a step that cannot be logged is refused with its code, and nothing follows", async () => {
  const perform = vi.fn().mockRejectedValue(new Refused("gui.log_unwritable", { path: "audit", cause: "ENOSPC" }));
  const { status, steps } = await play({}, { perform });
  expect(status).toBe("failed");
  expect(steps[0]).toMatchObject({ status: "refused", code: "gui.log_unwritable" });
  expect(perform).toHaveBeenCalledTimes(1);
});

test("a failure in finally fails the flow", async () => {
  expect((await play({ Close: { status: "failed" } })).status).toBe("failed");
});

test("JUnit has a case for each step, and text from the screen stays text", async () => {
  const xml = toJunit("f.yaml", await play({ Decline: { status: "failed", message: '</failure>"&\x1b' } }), new Date());
  const tags = (node) => node.children.filter(({ type }) => type === "tag");
  const [suite] = tags(tags(parseDocument(xml, { xmlMode: true }))[0]);
  expect(suite.attribs).toMatchObject({ tests: "6", failures: "1", errors: "0", skipped: "2" });
  expect(tags(tags(suite)[2])[0].attribs.message).toBe('</failure>"&\ufffd');
});
