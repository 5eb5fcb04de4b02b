// Text from the run reaches the page only through `make`, which appends it as text nodes.
const part = (id) => document.getElementById(id);
const { session, flow, rows, steps, images, locale, words } = JSON.parse(part("data").textContent);
/** The keys are those of src/messages/en/trace.ts. */
const say = (key, ...values) => words[key].replace(/\{(\d)\}/g, (_, at) => values[at]);
const nameOf = (kind, value) => words[`${kind} ${value}`] ?? value;

const SIGNS = {
  done: "✓",
  verified: "✓",
  unverified: "•",
  failed: "✕",
  refused: "⊘",
  stopped: "■",
  unfinished: "?",
  unknown: "?",
  absent: "–",
  skipped: "↷",
  "not run": "–",
};
const WRONG = ["failed", "refused", "stopped", "unfinished"];
/** Milliseconds of playback at 1×. A long wait is cut short. */
const PACE = { move: 500, shortest: 500, longest: 2000 };

/** A group is a row with its steps, or the steps before or after the rows. */
const groups = groupSteps();
let current;
let playback;

function make(tag, attributes = {}, ...children) {
  const isDrawn = ["svg", "image", "rect", "circle", "path"].includes(tag);
  const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const duration = (ms) => (ms < 1000 ? say("milliseconds", Math.round(ms)) : say("seconds", (ms / 1000).toFixed(1)));
/** An unfinished action has no recorded end, and a step that never began has no duration at all. */
const timeOf = ({ status, ms }) => (status === "unfinished" ? say("noEnd") : ms === undefined ? "" : duration(ms));
const count = (number, one, many) => say(number === 1 ? one : many, locale ? number.toLocaleString(locale) : number);
const matchOf = ({ match }) => match && say("match", nameOf("method", match.method), match.score.toFixed(2));
const pill = (status, text = nameOf("status", status)) => make("span", { class: `pill ${status}` }, text);
const badge = (status) => make("b", { class: "badge", "aria-hidden": true }, SIGNS[status]);
const isShown = ({ row }) => !part("only-failed").checked || (row && row.status !== "done");
const shownSteps = () => groups.filter(isShown).flatMap((group) => group.steps);

function groupSteps() {
  const stepsOf = Map.groupBy(steps, (step) => step.origin?.row);
  const outside = stepsOf.get(undefined) ?? [];
  const isAfter = (step) => rows.length > 0 && step.origin?.part === "finally";
  const firstAfter = outside.some(isAfter) ? outside.findIndex(isAfter) : outside.length;
  const all = [
    { steps: outside.slice(0, firstAfter) },
    ...rows.map((row) => ({
      row,
      steps: stepsOf.get(row.row) ?? [{ summary: say("checkRow"), status: "failed", message: row.message }],
    })),
    { steps: outside.slice(firstAfter) },
  ];
  for (const group of all)
    for (const [at, step] of group.steps.entries()) Object.assign(step, { group, number: at + 1 });
  return all.filter((group) => group.steps.length > 0);
}

function drawOverview() {
  const names = new Set(steps.map((step) => step.origin?.file ?? step.program).filter(Boolean));
  const ofFlow = flow?.data ? say("overData", flow.file, flow.data) : flow?.file;
  const title = ofFlow ?? ([...names].join(", ") || say("desktopRun"));
  part("title").replaceChildren(...(flow ? [pill(flow.status)] : []), title);
  document.title = `${title} · ${say("title")}`;
  const [first] = steps;
  const last = steps.at(-1);
  const length = last && Date.parse(last.time) - Date.parse(first.time) + (last.ms ?? 0);
  const when = last ? [new Date(first.time).toLocaleString(locale), duration(length)] : [];
  const size = rows.length > 0 ? count(rows.length, "oneRow", "manyRows") : count(steps.length, "oneStep", "manySteps");
  part("about").textContent = [size, ...when, say("run", session)].join(" · ");
  const byStatus = Map.groupBy(rows.length > 0 ? rows : steps, ({ status }) => status);
  for (const status of Object.keys(SIGNS).filter((one) => byStatus.has(one))) {
    const total = say("total", byStatus.get(status).length, nameOf("status", status));
    part("totals").append(make("li", {}, pill(status, total)));
  }
  part("ending").textContent = flow?.message ?? "";
  part("ending").hidden = !(flow?.message && rows.length > 0);
  part("filter").hidden = rows.length === 0;
  for (const group of groups) part("steps").append(drawGroup(group));
}

/** A row's steps are drawn when it is opened, as a run may have thousands. */
function drawGroup(group) {
  const { row } = group;
  group.list = make("ol");
  group.item = make("li", {}, group.list);
  if (!row) drawSteps(group);
  else {
    const texts = [
      make("strong", {}, say("row", row.row)),
      make("small", {}, nameOf("status", row.status)),
      make("small", {}, row.label),
    ];
    group.heading = make("button", { class: `row ${row.status}`, "aria-expanded": false }, badge(row.status), ...texts);
    group.heading.addEventListener("click", () => {
      if (group.heading.ariaExpanded === "true") setOpen(group, false);
      else choose(firstToShow(group.steps));
    });
    group.item.prepend(group.heading);
  }
  return group.item;
}

function setOpen(group, isOpen) {
  if (!group.heading) return;
  group.heading.ariaExpanded = isOpen;
  if (!isOpen) group.list.replaceChildren();
  else if (!group.list.firstChild) drawSteps(group);
}

function drawSteps({ list, steps: own }) {
  for (const step of own) {
    const { number, summary, status, retries, origin } = step;
    const notes = [nameOf("status", status), matchOf(step), retries > 0 && count(retries, "oneRetry", "manyRetries")];
    step.button = make(
      "button",
      { class: status, title: summary, tabindex: -1 },
      badge(status),
      make("div", {}, make("i", {}, `${number}.`), make("span", {}, summary)),
      make("small", {}, timeOf(step)),
      make("small", {}, origin?.part && make("em", {}, nameOf("part", origin.part)), notes.filter(Boolean).join(" · ")),
    );
    step.button.addEventListener("click", () => choose(step));
    list.append(make("li", {}, step.button));
  }
}

function drawTimeline(group) {
  part("timeline").replaceChildren();
  for (const step of group.steps) {
    const { number, summary, status, ms = 0, waitedMs = 0 } = step;
    step.bar = make("button", { class: status, title: `${number}. ${summary} ${timeOf(step)}`, tabindex: -1 });
    step.bar.style.flexGrow = Math.max(1, ms);
    step.bar.style.setProperty("--own", `${100 * (1 - waitedMs / Math.max(1, ms))}%`);
    step.bar.addEventListener("click", () => choose(step));
    part("timeline").append(step.bar);
  }
}

/** Scrolls only the list. `scrollIntoView` would move the whole page in a narrow window. */
function reveal(element, list) {
  const inner = element.getBoundingClientRect();
  const outer = list.getBoundingClientRect();
  list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  list.scrollLeft += Math.min(0, inner.left - outer.left) + Math.max(0, inner.right - outer.right);
}

function select(step) {
  const earlier = current;
  current = step;
  if (earlier && earlier.group !== step.group) setOpen(earlier.group, false);
  if (earlier?.group !== step.group) drawTimeline(step.group);
  setOpen(step.group, true);
  for (const one of earlier ? [earlier, step] : [step]) {
    for (const button of [one.button, one.bar]) button.ariaCurrent = one === step;
    one.button.tabIndex = one === step ? 0 : -1;
  }
  if (step.group.heading) reveal(step.group.heading, part("steps"));
  reveal(step.button, part("steps"));
  reveal(step.bar, part("timeline"));
}

/** The text itself, with a mark drawn on each space, tab and line break. */
function withBlanksShown(text) {
  const kinds = { " ": "space", "\t": "tab", "\n": "break" };
  const pieces = text
    .split(/(\s)/)
    .map((piece) => (/^\s$/.test(piece) ? make("u", { class: kinds[piece] ?? "odd" }, piece) : piece));
  return text === "" ? say("nothing") : make("code", {}, ...pieces);
}

/** A line for each press. The same one again and again, as in scrolling, is counted. */
function listPresses(presses) {
  const lines = [];
  for (const [at, { inWords: text }] of presses.entries()) {
    if (lines.at(-1)?.text === text) lines.at(-1).times++;
    else lines.push({ number: at + 1, text, times: 1 });
  }
  return lines
    .map(({ number, text, times }) => `${number}. ${times > 1 ? say("repeated", text, times) : text}`)
    .join("\n");
}

function describe(step) {
  select(step);
  const { status, origin, group, number } = step;
  const place = group.row ? say("stepOfRow", group.row.row, number) : say("step", number);
  part("heading").replaceChildren(pill(status), make("h2", {}, step.summary));
  part("message").className = status;
  part("message").textContent = status === "skipped" ? say("notRun") : step.message;
  const time = status === "unfinished" ? timeOf(step) : say("withWaiting", timeOf(step), duration(step.waitedMs));
  const facts = {
    step: [place, origin && `${origin.file}:${origin.line}`, nameOf("part", origin?.part)].filter(Boolean).join(" · "),
    row: group.row && `${nameOf("status", group.row.status)} · ${group.row.label}`,
    typed: step.typed !== undefined && withBlanksShown(step.typed),
    window: [step.window, step.program].filter(Boolean).join(" · "),
    match: step.match && say("matchAt", matchOf(step), step.match.point.x, step.match.point.y),
    expected: step.expected,
    read: step.value !== undefined && withBlanksShown(step.value),
    presses: step.presses && listPresses(step.presses),
    waits: step.waits?.join("\n"),
    retries: step.retries > 0 && String(step.retries),
    changes: step.changes?.join("\n"),
    time: step.ms !== undefined && `${time} · ${say("at", new Date(step.time).toLocaleTimeString(locale))}`,
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  part("facts").replaceChildren(
    ...known.flatMap(([name, value]) => [make("dt", {}, nameOf("fact", name)), make("dd", {}, value)]),
  );
}

/** Its coordinates are the desktop's own, so a match is drawn just where it was. */
function canvas({ x, y, width, height }, label) {
  return make("svg", { viewBox: `${x} ${y} ${width} ${height}`, role: "img", "aria-label": label });
}

/** The picture with a step's match, and a dot wherever it pressed. */
function drawn(picture, { match, presses = [] } = {}) {
  if (picture?.image === undefined) return [];
  const image = make("image", { ...picture.box, href: images[picture.image] });
  if (!match) return [image];
  const points = presses.flatMap(({ what, point }) => (point && !what.startsWith("scroll") ? [point] : []));
  const r = Math.max(6, picture.box.width / 110);
  const spots = (points.length > 0 ? points : [match.point]).map(({ x, y }) =>
    make("circle", { class: "spot", cx: x, cy: y, r }),
  );
  return [image, make("rect", { ...match.box, rx: 3 }), ...spots];
}

function figure(label, picture, marks) {
  if (!picture) return undefined;
  const caption = (text) => make("figcaption", {}, text);
  if (picture.image === undefined) return make("figure", {}, caption(label), make("p", {}, say("pictureGone")));
  const draw = () => {
    const svg = canvas(picture.box, label);
    svg.append(...drawn(picture, marks));
    return svg;
  };
  const button = make("button", { class: "picture", title: say("enlarge") }, draw());
  button.addEventListener("click", () => {
    part("enlarged").replaceChildren(make("figure", {}, caption(`${label} · ${say("howToClose")}`), draw()));
    part("enlarged").showModal();
  });
  return make("figure", {}, caption(label), button);
}

function whyNoPicture({ picturesLeftOut, group }) {
  if (!picturesLeftOut) return say("noPicture");
  return say("picturesLeftOut", `deskhand gui log ${session} --row ${group.row.row}`);
}

function choose(step, { takesFocus = true } = {}) {
  playback = undefined;
  part("play").textContent = say("play");
  if (!step) return;
  describe(step);
  if (takesFocus) step.button.focus({ preventScroll: true });
  const figures = [figure(say("before"), step.before, step), figure(say("after"), step.after)].filter(Boolean);
  part("stage").replaceChildren(...(figures.length > 0 ? figures : [make("p", {}, whyNoPicture(step))]));
}

function firstToShow(among) {
  return among.find(({ status }) => WRONG.includes(status)) ?? among[0];
}

/** All that the run ever showed, so that windows keep their places from frame to frame. */
function wholeArea() {
  const boxes = steps.flatMap((step) => [step.before, step.after]).flatMap((picture) => picture?.box ?? []);
  const least = (of) => boxes.reduce((value, box) => Math.min(value, of(box)), boxes[0] ? of(boxes[0]) : 0);
  const x = least((box) => box.x);
  const y = least((box) => box.y);
  return { x, y, width: -least((box) => -box.x - box.width) - x, height: -least((box) => -box.y - box.height) - y };
}

async function play() {
  const own = {};
  playback = own;
  part("play").textContent = say("pause");
  const area = wholeArea();
  const svg = canvas(area, say("recording"));
  const cursor = make("path", { class: "cursor", d: "M0 0v17l4.5-4 3 7 3-1.3-3-6.7h6z" });
  const moveTo = ({ x, y }) => {
    cursor.style.transition = `transform ${PACE.move / 1.3 / part("speed").value}ms ease-in-out`;
    cursor.style.transform = `translate(${x}px, ${y}px) scale(${Math.max(1, area.width / 700)})`;
  };
  const showFrame = (picture, marks) => {
    if (picture?.image === undefined) return;
    for (const old of [...svg.children].filter((child) => child !== cursor)) old.remove();
    svg.prepend(...drawn(picture, marks));
  };
  const goesOnAfter = (ms) => new Promise((go) => setTimeout(() => go(playback === own), ms / part("speed").value));
  moveTo({ x: area.x + area.width / 2, y: area.y + area.height / 2 });
  svg.append(cursor);
  part("stage").replaceChildren(make("figure", {}, make("figcaption", {}, say("recording")), svg));
  const all = shownSteps();
  for (const step of current === all.at(-1) ? all : all.slice(all.indexOf(current))) {
    const { before, after, match, ms = 0 } = step;
    describe(step);
    showFrame(before, step);
    if (match) moveTo(match.point);
    if (!(await goesOnAfter(PACE.move))) return;
    showFrame(after);
    if (!(await goesOnAfter(Math.min(PACE.longest, Math.max(PACE.shortest, ms))))) return;
  }
  choose(current);
}

const toggle = () => (playback ? choose(current) : play());
part("play").addEventListener("click", toggle);
part("enlarged").addEventListener("click", () => part("enlarged").close());
part("only-failed").addEventListener("change", () => {
  for (const group of groups) group.item.hidden = !isShown(group);
  choose(isShown(current.group) ? current : firstToShow(shownSteps()), { takesFocus: false });
});
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (part("enlarged").open || target === part("speed") || event.altKey || event.ctrlKey || event.metaKey) return;
  const all = shownSteps();
  const at = all.indexOf(current);
  const to = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: Infinity }[key];
  if (key === " " && !target.matches("#play, input, .row, .picture")) toggle();
  else if (to !== undefined) choose(all[Math.max(0, Math.min(all.length - 1, to))]);
  else return;
  event.preventDefault();
});

drawOverview();
choose(firstToShow(shownSteps()));
