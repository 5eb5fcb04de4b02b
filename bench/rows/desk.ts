// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { enterOrder, ORDERS, openOrders } from "../../test/flows/chore.ts";
import { seeded } from "../../test/support/seeded.ts";
import { judge, onDesktop, recordOrder, resultsIn, toCsv } from "./common.ts";

const PROGRAM = "desk.py";
const RUN = ["flow", "run", "order", "--data", "rows.csv", "--out", "out.csv"];
const NAMES = ["Anna Berg", "Müller, Jörg", "王小明", "O'Neil & Co", 'The "Oak"', "Zoë Ng", "=SUM(1)", "lI1 O0"];
const COUNTRIES = ["Argentina", "Austria", "Brazil", "Chile", "China", "India", "Spain", "Vietnam"];
const FAULTS = [{ Country: "Atlantis" }, { Urgent: "maybe" }, { Customer: "Two\nlines" }];
const HANDLER = "handlers:\n  - if: {window: Clean up}\n    then:\n      - click: No\n";

function ordersOf(count, random) {
  return Array.from({ length: count }, (_, at) => ({
    Customer: random.pick(NAMES),
    Code: String(at + 100).padStart(5, "0"),
    Amount: random.pick(["12.50", "-7.5", "1,250", "007", "0"]),
    Country: random.pick(COUNTRIES),
    Urgent: random.pick(["yes", "no"]),
    ...(at % 17 === 5 && FAULTS[Math.floor(at / 17) % FAULTS.length]),
  }));
}

const isBad = (row) => FAULTS.some((fault) => Object.entries(fault).every(([key, value]) => row[key] === value));
const asRow = (saved) => ({ ...saved, Urgent: saved.Urgent ? "yes" : "no" });

async function record(display, box, kit) {
  box.write("sample.csv", ORDERS);
  const desk = await openOrders(display, kit);
  return { desk, flow: await recordOrder(display, box, PROGRAM, enterOrder, 700) };
}

/** The recording gets a handler, and retries for the click that a dialog may swallow. */
export function chore(kit, { rows: count, seed }) {
  return onDesktop(PROGRAM, async (display, box) => {
    const random = seeded(seed);
    const { desk, flow } = await record(display, box, kit);
    box.write(
      "flows/order.yaml",
      flow.replace("steps:", `${HANDLER}steps:`).replace("click: Submit\n", "$&    retry: 3\n"),
    );
    const rows = ordersOf(count, random);
    box.write("rows.csv", toCsv(rows));
    const started = performance.now();
    const run = box.start(RUN);
    while (
      await Promise.race([run.done.then(() => false), sleep(random.between(15_000, 45_000), true, { ref: false })])
    ) {
      const when = random.pick(["now", "hover", "press", "key"]);
      await desk.tell({ trick: { name: "dialog", when, skip: when === "now" ? 0 : random.between(0, 5) } });
    }
    const secondsEach = Number(((performance.now() - started) / 1000 / count).toFixed(1));
    const entered = (await desk.saved()).slice(1).map(asRow);
    const events = await desk.tell();
    const dialogs = events.filter(([what]) => what === "trick").length;
    const wrongAnswers = events.filter(([what, answer]) => what === "answer" && /Yes|^-8$/.test(answer)).length;
    const verdict = judge(rows, isBad, resultsIn(box), entered);
    return { ...verdict, isRight: verdict.isRight && wrongAnswers === 0, dialogs, wrongAnswers, secondsEach };
  });
}

/** Each toolkit's recording at 100 % is replayed at 150 %, with the window elsewhere. */
export async function scale({ seed }) {
  const verdicts = {};
  for (const kit of ["qt", "gtk", "tk"]) {
    const { flow } = await onDesktop(PROGRAM, (display, box) => record(display, box, kit));
    const replay = async (display, box) => {
      const desk = await openOrders(display, kit);
      await display.xdotool("windowmove", await display.window("^Order desk"), 610, 430);
      const rows = ordersOf(4, seeded(seed));
      box.write("flows/order.yaml", flow);
      box.write("rows.csv", toCsv(rows));
      await box.run(RUN);
      return judge(rows, isBad, resultsIn(box), (await desk.saved()).map(asRow));
    };
    verdicts[kit] = await onDesktop(PROGRAM, replay, { scale: 1.5, width: 1920, height: 1080 });
  }
  return { isRight: Object.values(verdicts).every(({ isRight }) => isRight), ...verdicts };
}

const SHORT = `version: 1
app: desk.py
steps:
  - focus: desk.py
each_row:
  - type: {text: "\${code}", into: {near: Code}, replace: true}
  - click: Submit
    expect: Saved record
`;

/** Four kills in five come within three seconds of the first row, and the others while the command starts. */
export function kills({ kills: count, seed }) {
  return onDesktop(PROGRAM, async (display, box) => {
    const random = seeded(seed);
    const desk = await openOrders(display, "qt");
    const rows = Array.from({ length: count * 3 }, (_, at) => ({ Code: `K${at}` }));
    box.write("flows/order.yaml", SHORT);
    box.write("rows.csv", toCsv(rows));
    let killed = 0;
    for (let round = 0; round < count; round++) {
      const run = box.start([...RUN, "--resume"]);
      const journal = () => (existsSync(box.path("out.csv.journal")) ? box.read("out.csv.journal") : "");
      const before = journal();
      const isEarly = random.chance(0.2);
      while (!isEarly && journal() === before && run.child.exitCode === null) await sleep(20);
      await sleep(random.between(0, isEarly ? 1500 : 3000));
      run.child.kill("SIGKILL");
      if ((await run.done).signal === "SIGKILL") killed++;
    }
    await box.run([...RUN, "--resume"]);
    const entered = await desk.saved();
    const results = resultsIn(box).map((row) => ({
      ...row,
      copies: entered.filter(({ Code }) => Code === row.Code).length,
    }));
    const where = (test) => results.filter(test).length;
    const figures = {
      twice: where(({ copies }) => copies > 1),
      missingUnmarked: where(({ copies, status }) => copies === 0 && status === "done"),
      enteredUnmarked: where(({ copies, status }) => copies > 0 && !["done", "unknown"].includes(status)),
      strays: entered.filter(({ Code }) => !rows.some((row) => row.Code === Code)).length,
    };
    const statuses = Object.fromEntries(
      ["done", "unknown", "failed", "not run"].map((one) => [one, where(({ status }) => status === one)]),
    );
    const unknownEntered = where(({ copies, status }) => copies > 0 && status === "unknown");
    const isRight = killed === count && Object.values(figures).every((figure) => figure === 0);
    return { isRight, killed, ...figures, ...statuses, unknownEntered };
  });
}

/** The flow was made for a version of the program in which the button had another name. */
export function heal(baseUrl) {
  return onDesktop(PROGRAM, async (display, box) => {
    const desk = await openOrders(display, "qt");
    const healed = {};
    for (const [at, name] of ["Save order", "Send"].entries()) {
      box.write("flows/order.yaml", SHORT.replace("Submit", name));
      const run = (...flags) => box.run(["flow", "run", "order", "--set", `code=H${at}`, ...flags]);
      const first = await run("--heal", "--base-url", baseUrl);
      const accepted = await box.run(["flow", "accept", "order"]);
      const again = accepted.code === 0 && (await run());
      const copies = (await desk.saved()).filter(({ Code }) => Code === `H${at}`).length;
      healed[name] = (first.code === 0 && again.code === 0 && copies === 2) || first.stderr;
    }
    return { isRight: Object.values(healed).every((one) => one === true), ...healed };
  });
}
